// An easier game in which to prove losses: the columns are a set, and some cards are held back.
#pragma once

#include "games/holding_back.h"
#include "games/set_game.h"
#include "reductions/chains.h"

namespace canfield {

template <class V>
class Relaxation : protected HoldingBack<SetGame<V>> {
    using Base = HoldingBack<SetGame<V>>;

public:
    using Base::kHasCycles, Base::kHasRealColumns, Base::setup, Base::start, Base::ordered_talon;
    using Base::passes, Base::is_hopeless, Base::first_choices, Base::progress,
        Base::lets_moves_sleep, Base::in_turn;
    using typename Base::Variant, typename Base::State, typename Base::Moves;
    static constexpr bool kRelaxed = true;
    static constexpr bool kSubsumes = true;

    Relaxation(const Setup& setup, const Switches& switches, Level level)
        : Base(setup, switches, level) {
        if (switches.free_children) this->let_free_cards_wait();
    }

    [[nodiscard]] State abstract(State state) const {
        this->keep_pointer_in_order(state);
        const Cards placed = state.columns & ~only_if(state.reserve_size > 0, state.roots);
        const Cards unnamed = kinds_with_any(placed & this->nameless()) &
                              kinds_with_any(state.talon & this->nameless());
        state.anonymous |= unnamed;
        state.columns = (state.columns & ~unnamed) | (unnamed & kLowTwins);
        state.talon = (state.talon & ~unnamed) | (unnamed & ~kLowTwins);
        // More cards are free here, so more may be safe.
        if constexpr (!V::take_back) this->set_foundations(state, state.foundations);
        return Base::abstract(state);
    }

    [[nodiscard]] static Key key(const State& state) {
        return {state,
                only_if(state.reserve_size > 0, state.roots) | (state.anonymous & kLowTwins)};
    }

    [[nodiscard]] bool is_won(const State& state) const {
        return (!this->ordered_talon(state) && only_free_cards_matter(state)) ||
               this->scores(state);
    }

    [[nodiscard]] Moves moves(const State& state) const {
        const Cards next = this->next_on_demand(state);
        if (has_space(state)) return this->moves_with_space(state, next, this->loose(state));

        const Cards slots = free_slots<V>(state);
        const Cards slots_on_demand = extend_slots<V>(slots, this->connectors(state));
        const Cards fits = can_go_on<V>(slots_on_demand);
        // An anonymous card under a run gains nothing by going up: its twin can go instead.
        const Cards exposed =
            (state.columns & ~state.anonymous & slots_on_demand) | (state.anonymous & slots);
        const Cards in_hand = this->at_hand(state) | this->loose(state);
        return {next & (in_hand | exposed),
                fits & (in_hand | state.roots | this->take_backs(state)) & ~state.safe};
    }

    // A move with a chain needs each kind along it, and is another move if a nearer slot comes
    // free.
    [[nodiscard]] Moves asleep_after(const Transition<State>& step, const Moves& failed) const {
        const Cards slots = free_slots<V>(step.after);
        const Cards changed =
            step.slots_used(this->held_back()) | (slots & ~free_slots<V>(step.before));
        const Cards affected = extend_slots<V>(changed, this->connectors(step.after) & ~slots);
        return unaffected_by(affected, failed, step.after).without(this->woken_by(step));
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        if (move.up) {
            if (const Cards lower = kLowerInSuit[move.card] & ~state.foundations) {
                send_up_from_talon(state, lower);
            }
            if (card & state.anonymous) name_in_column(state, card);
            if ((card & state.columns) && !has_space(state) &&
                !make_slot<V>(state, move.card, free_slots<V>(state), this->connectors(state))) {
                // A chain that wraps past the base needed a card that has just gone up. No win
                // needs this move, so it ends here, at a state that is legal all the same.
                this->set_foundations(state, state.foundations);
                return;
            }
        } else if (!has_space(state)) {
            make_slot<V>(state, parent_index(move.card), free_slots<V>(state),
                         this->connectors(state));
        }
        Base::play(state, move);
    }

    void settle(State& state) const {
        for (;;) {
            const Cards top = this->setup().reserve_top(state) | this->safe_waste_top(state);
            const Cards free = this->rising_freely(state);
            const Cards safe = state.safe & (state.columns | top | free);
            if (!safe) return;
            if (const Cards from_talon = safe & free & ~state.anonymous) {
                state.talon ^= from_talon;
                this->set_foundations(state, state.foundations | from_talon);
                continue;
            }
            const Cards exposed = free_slots<V>(state) & (state.columns | state.anonymous);
            const Cards card = first_of(safe & (exposed | top));
            if (!card) return;
            if (card & state.anonymous) name_in_column(state, card);
            if constexpr (V::counted) this->turn_to(state, first_index(card));
            this->send_up(state, card);
        }
    }

protected:
    // With only free cards yet to enter play, the lowest card can always go up unless building
    // wraps.
    [[nodiscard]] static bool only_free_cards_matter(const State& state) {
        return state.reserve_size == 0 && (!V::free_base || has_space(state));
    }
};

}  // namespace canfield
