// An easier game in which to prove losses.
//
// Only the first cards of the talon keep their order. The rest are free: playable at any time.
// Whatever is lost here is lost in the real game, and is far cheaper to prove, because a free card
// moves only when another card needs it to:
//
//  - as a connector: into a column, as part of a chain from a free slot down to the card in need;
//  - as a riser: to its foundation, to make way for a higher card.
#pragma once

#include <algorithm>

#include "games/level.h"
#include "games/set_game.h"
#include "reductions/chains.h"
#include "reductions/pins.h"

namespace canfield {

// With `Timed`, the state says which free cards may be used so far: see timeline.h.
template <class V, bool Timed = false>
class Relaxation : protected SetGame<V> {
    using Base = SetGame<V>;

public:
    using Base::kHasCycles, Base::kHasRealColumns, Base::setup, Base::start, Base::ordered_talon;
    using Base::passes, Base::reach, Base::is_hopeless, Base::first_choices;
    using typename Base::Variant, typename Base::State, typename Base::Moves;
    static constexpr bool kRelaxed = true;

    Relaxation(const Setup& setup, const Switches& switches, Level level)
        : Base(setup, switches, setup.talon.first(level.ordered)),
          free_(setup.start.talon & ~setup.talon.first(level.ordered)),
          on_demand_(only_if(switches.on_demand, free_)),
          forget_names_(
              only_if(switches.on_demand && switches.forget_names && !level.keep_names, free_)),
          pins_(switches.pins && level.pins && setup.rules.runs != Runs::kAny),
          tops_hop_(setup.rules.runs == Runs::kTopOrWhole) {}

    [[nodiscard]] State abstract(State state) const {
        state.pointer = this->passes().within(state.pointer, count(this->ordered_talon(state)));
        const Cards placed = state.columns & ~only_if(state.reserve_size > 0, state.roots);
        const Cards unnamed =
            kinds_with_any(placed & forget_names_) & kinds_with_any(state.talon & forget_names_);
        state.anonymous |= unnamed;
        state.columns = (state.columns & ~unnamed) | (unnamed & kLowTwins);
        state.talon = (state.talon & ~unnamed) | (unnamed & ~kLowTwins);
        if constexpr (V::linked) {
            state.attached = only_if(pins_, state.attached);
            tidy_pins<V>(state);
        }
        return Base::abstract(state);
    }

    [[nodiscard]] static auto key(const State& state) {
        if constexpr (V::linked) {
            const Cards marked = state.reserve_size > 0 ? state.roots : state.attached;
            return WideKey<1>(Key(state, marked & state.columns), {state.links | state.anonymous});
        } else {
            return Base::key(state);
        }
    }

    [[nodiscard]] bool is_won(const State& state) const {
        return (!this->ordered_talon(state) && only_free_cards_matter(state)) || scores(state);
    }

    [[nodiscard]] Moves moves(const State& state, Places places) const {
        const Cards loose = state.talon & free_ & ~on_demand_;  // none, unless that is switched off
        const Cards next = next_on_demand(state);
        if (!V::linked && has_space(state)) {
            return this->moves_with_space(state, places, next, loose);
        }

        Cards slots = free_slots<V>(state);
        Cards slots_on_demand = extend_slots<V>(slots, connectors(state));
        const Cards fits = can_go_on<V>(slots_on_demand);
        Cards fits_anywhere = fits;
        Cards stuck = 0;
        if constexpr (V::linked) {
            stuck = pinned(state);
            if (has_space(state)) {
                slots = slots_to_uncover<V>(state);
                slots_on_demand = extend_slots<V>(slots, connectors(state));
                fits_anywhere = may_fill_space(V::free_base);
            }
        }
        // An anonymous card under a run gains nothing by going up: its twin can go instead.
        const Cards exposed = (state.columns & ~state.anonymous & ~stuck & slots_on_demand) |
                              (state.anonymous & slots);
        const Cards in_hand = this->at_hand(state, places, next | fits_anywhere) | loose;
        const Cards placeable =
            (fits_anywhere & (in_hand | this->take_backs(state))) | (fits & state.roots);
        return {next & (in_hand | exposed), placeable & ~state.safe};
    }

    void play(State& state, Move move) const {
        [[maybe_unused]] const State before = state;
        play_unpinned(state, move);
        if constexpr (V::linked) {
            if (!pins_) return;
            const Cards filler =
                only_if(card_at(move.card) & before.roots, this->setup().reserve_top(before));
            pin_placed<V>(state, before, move, filler, connectors(state));
        }
    }

    void settle(State& state) const {
        for (bool again = true; again;) {
            make_safe_moves(state);
            again = false;
            if constexpr (V::linked) {
                again = tops_hop_ && state.attached && free_top_cards<V>(state, connectors(state));
            }
        }
    }

protected:
    [[nodiscard]] Cards connectors(const State& state) const {
        if constexpr (Timed) return state.talon & state.connectors;
        return state.talon & on_demand_;
    }

    // The cards that can go up once the risers below them have.
    [[nodiscard]] Cards next_on_demand(const State& state) const {
        return ~higher_in_suit(kAllCards & ~(state.foundations | risers(state)));
    }

    // With only free cards yet to enter play, the lowest card can always go up unless building
    // wraps.
    [[nodiscard]] static bool only_free_cards_matter(const State& state) {
        if (state.reserve_size > 0) return false;
        if constexpr (!V::free_base) return true;
        if constexpr (V::linked) {
            if (state.attached & kLastRank) return false;
        }
        return has_space(state);
    }

    // Whether a goal short of the whole pack is met once the risers have followed.
    [[nodiscard]] bool scores(const State& state) const {
        const int goal = this->setup().goal;
        if (goal == kPackSize) return false;
        const Cards up = (state.foundations | risers(state)) & next_on_demand(state);
        // Of two anonymous twins, only one is in the talon. The other holds up its suit.
        const Cards contested = kinds_with_both(up & state.anonymous);
        int total = count(up);
        if (total < goal) return false;
        for (const Cards colour : kColours) {
            const auto held_up = [&](Cards twins) {
                const Cards cards = contested & colour & twins;
                return count((cards | higher_in_suit(cards)) & up);
            };
            total -= std::min(held_up(kLowTwins), held_up(~kLowTwins));
        }
        return total >= goal;
    }

private:
    [[nodiscard]] Cards risers(const State& state) const {
        if constexpr (Timed) return (state.talon | state.anonymous) & state.risers;
        return (state.talon & on_demand_) | state.anonymous;
    }

    void play_unpinned(State& state, Move move) const {
        const Cards card = card_at(move.card);
        if (move.up) {
            if (const Cards lower = kLowerInSuit[move.card] & ~state.foundations) {
                send_up_from_talon(state, lower);
            }
            if (card & state.anonymous) name_in_column(state, card);
            if ((card & state.columns) && (V::linked || !has_space(state)) &&
                !make_slot<V>(state, move.card, slots_to_uncover<V>(state), connectors(state))) {
                // A chain that wraps past the base needed a card that has just gone up. No win
                // needs this move, so it ends here, at a state that is legal all the same.
                this->set_foundations(state, state.foundations);
                return;
            }
        } else if (!has_space(state) || (V::linked && (card & state.roots))) {
            const int parent = move.card < 2 ? move.card + kPackSize - 2 : move.card - 2;
            make_slot<V>(state, parent, free_slots<V>(state), connectors(state));
        }
        Base::play(state, move);
    }

    void make_safe_moves(State& state) const {
        for (;;) {
            const Cards top = this->setup().reserve_top(state) | this->safe_waste_top(state);
            const Cards free = state.talon & (Timed ? risers(state) : free_);
            const Cards safe = state.safe & (state.columns | top | free);
            if (!safe) return;
            if (const Cards from_talon = safe & free & ~state.anonymous) {
                state.talon ^= from_talon;
                this->set_foundations(state, state.foundations | from_talon);
                continue;
            }
            Cards exposed = free_slots<V>(state) & (state.columns | state.anonymous);
            if constexpr (V::linked) exposed &= ~pinned(state);
            const Cards card = first_of(safe & (exposed | top));
            if (!card) return;
            if (card & state.anonymous) name_in_column(state, card);
            if constexpr (V::counted) this->turn_to(state, first_index(card));
            this->send_up(state, card);
            if constexpr (V::linked) tidy_pins<V>(state);
        }
    }

    Cards free_;
    Cards on_demand_;
    Cards forget_names_;
    bool pins_;
    bool tops_hop_;
};

}  // namespace canfield
