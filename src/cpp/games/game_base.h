// What every game over packed states shares: the talon, the reserve and the foundations.
#pragma once

#include "packed/counted_passes.h"
#include "packed/key.h"
#include "packed/move.h"
#include "packed/state.h"
#include "reductions/burial.h"
#include "reductions/safe_moves.h"
#include "reductions/sleep.h"
#include "reductions/usual.h"
#include "rules/setup.h"

namespace canfield {

template <class V>
class GameBase {
public:
    using Variant = V;
    using State = StateOf<V>;

    // `ordered` are the talon cards that must be reached by turning.
    GameBase(const Setup& setup, const Switches& switches, Cards ordered = kAllCards)
        : setup_(&setup),
          passes_(setup.rules.draw, setup.start.redeals_left),
          ordered_(ordered),
          may_force_(only_if(switches.safe_moves, ~Cards{0})),
          turned_singly_(only_if(setup.rules.draw == 1, kAllCards)),
          draws_three_(only_if(setup.rules.draw == 3, kAllCards)),
          looks_for_burial_(switches.burial) {}

    [[nodiscard]] const Setup& setup() const { return *setup_; }
    [[nodiscard]] Cards ordered_talon(const State& state) const { return state.talon & ordered_; }

    [[nodiscard]] const CountedPasses& passes() const { return passes_; }

    [[nodiscard]] State start() const {
        State state;
        const Board& board = setup_->start;
        state.columns = board.in_columns();
        state.roots = board.roots;
        set_foundations(state, board.foundations);
        state.talon = board.talon;
        state.reserve_size = board.reserve_size;
        if constexpr (V::counted) {
            state.pointer = board.waste_size;
        } else if (const int draw = setup_->rules.draw; draw > 1) {
            state.reach = {setup_->talon, count(board.talon), draw, board.waste_size};
        }
        if constexpr (V::linked) {
            state.runs = board.columns;
            state.crossed = kinds_with_any(attached(state) & (board.on_high ^ ~kLowTwins));
        }
        return state;
    }

    // Those of `failed` that may sleep with a limit on passes. A card that is turned singly falls
    // asleep only as the step passes it, and then stays so.
    template <class SomeMoves>
    [[nodiscard]] SomeMoves in_turn(const Transition<State>& step, const SomeMoves& failed,
                                    const SomeMoves& asleep) const {
        const Cards passed =
            ~(ordered_talon(step.before) & turned_singly_) | turned_past(step, failed.cards());
        return failed.without(failed.without(asleep).without(Moves{passed, passed}));
    }

protected:
    [[nodiscard]] int goal() const { return V::usual ? kPackSize : setup_->goal; }

    [[nodiscard]] bool is_won(const State& state) const {
        return count(state.foundations) >= goal();
    }

    // Whether nothing is left but to send the cards up.
    [[nodiscard]] bool is_home(const State& state) const {
        const Cards in_turn = state.talon & ~only_if(!V::counted, turned_singly_);
        return canfield::is_home(state.reserve_size, in_turn, state.columns, state.roots) &&
               may_force_;
    }

    // Whether some card can never go up.
    [[nodiscard]] bool is_hopeless(const State& state) const {
        if constexpr (V::counted) {
            const Cards left = ordered_talon(state);
            const int waste_size = CountedPasses::waste_size(state.pointer);
            return buries_a_card(state, left, setup_->talon.turned(waste_size, left));
        }
        return buries_a_card(state, 0, 0);
    }

    // Those of `moves` to try first. With limited passes, the talon is played in its own order.
    [[nodiscard]] Moves first_choices(const Moves& moves, const State& state) const {
        if constexpr (V::counted) {
            const Talon& talon = setup_->talon;
            const Cards left = ordered_talon(state);
            const Places places = talon.places_of(moves.cards(), left);
            const Places ahead = places & passes_.in_this_pass(state.pointer, count(left));
            const Places soonest = first_of(ahead ? ahead : places);
            return moves.among(~left | talon.cards_at(soonest, left, moves.cards()));
        }
        return moves;
    }

    [[nodiscard]] static bool lets_moves_sleep() { return true; }

    // The moves that wake after this step, whatever slots they need.
    [[nodiscard]] Moves woken_by(const Transition<State>& step) const {
        const State& after = step.after;
        const bool has_turned = ordered_talon(step.before) != ordered_talon(after);
        const Cards elsewhere = only_if(has_turned, ordered_talon(after) & ~turned_singly_);
        // Only a move that can't be undone is proved to lose when it fails.
        const Cards undoable =
            kAllCards & ~(after.talon | after.roots | setup_->reserve_top(after));
        const bool may_have_had_riser = step.gone_up() & setup_->start.talon & ~ordered_;
        return {elsewhere | only_if(V::take_back, undoable | after.anonymous) |
                    only_if(may_have_had_riser, kAllCards),
                elsewhere | undoable};
    }

    [[nodiscard]] bool looks_for_burial() const { return looks_for_burial_ && goal() == kPackSize; }

    [[nodiscard]] bool buries_a_card(const State& state, Cards unplayed, int turned) const {
        if (!looks_for_burial()) return false;
        if constexpr (V::counted) {
            return !passes_.in_next_pass(state.pointer) &&
                   is_buried_in_waste<V>(state, setup_->talon, unplayed, turned);
        }
        return false;
    }

    // The reserve's top, and the talon cards that turning can bring up: at least those `wanted`.
    [[nodiscard]] Cards at_hand(const State& state, Cards wanted) const {
        const Cards left = ordered_talon(state);
        const Cards top = setup_->reserve_top(state);
        if constexpr (V::counted) {
            return left ? top | setup_->talon.cards_at(places_in_reach(state), left, wanted) : top;
        } else {
            return top | (left & state.reach.cards());
        }
    }

    // A safe card is left where it is: it would only be forced up again.
    [[nodiscard]] Cards take_backs(const State& state) const {
        if constexpr (!V::take_back) return 0;
        const Cards above_base = state.foundations & ~kBaseRank;
        const Cards safe =
            safe_cards(state.foundations, state.next | above_base, 0, V::free_base, V::take_back) &
            may_force_;
        return foundation_tops(state.foundations) & ~safe;
    }

    // The reserve's top, and talon cards that can be taken without losing any other.
    [[nodiscard]] Cards costs_no_turn(const State& state) const {
        const Cards from_talon = V::counted ? safe_waste_top(state) : state.talon & turned_singly_;
        return setup_->reserve_top(state) | from_talon;
    }

    [[nodiscard]] Cards safe_waste_top(const State& state) const {
        if constexpr (!V::counted) return 0;
        const Places top = last_place(CountedPasses::waste_size(state.pointer));
        return setup_->talon.cards_at(top, ordered_talon(state), state.safe & turned_singly_);
    }

    // If the card at `index` is in the talon, moves the pointer to where playing it leaves it.
    void turn_to(State& state, int index) const {
        const Cards left = ordered_talon(state);
        if (!(left & card_at(index) & ~only_if(!V::counted, turned_singly_))) return;
        if constexpr (V::counted) {
            const int place = setup_->talon.place_of(index, left);
            state.pointer = passes_.after(state.pointer, place, count(left) - 1);
        } else {
            state.reach.play(setup_->talon, index, draws_three_);
        }
    }

    void lift_to_foundation(State& state, Cards card) const {
        lift(state, card);
        state.columns &= ~card;
        set_foundations(state, state.foundations | card);
    }

    void lift_to_column(State& state, Cards card) const {
        lift(state, card);
        state.columns |= card;
        if (V::take_back && (card & state.foundations)) {
            set_foundations(state, state.foundations ^ card);
        }
    }

    // For a relaxation whose free cards are all there from the start: see safe_moves.h.
    void let_free_cards_wait() { can_wait_ = ~ordered_; }

    void set_foundations(State& state, Cards foundations) const {
        state.foundations = foundations;
        state.next = next_up(foundations);
        const Cards free = state.talon & ~state.anonymous & can_wait_;
        state.safe =
            safe_cards(foundations, state.next, free, V::free_base, V::take_back) & may_force_;
    }

private:
    // With a limit on passes, the places in the talon that a move may take a card from.
    [[nodiscard]] Places places_in_reach(const State& state) const {
        const Cards left = ordered_talon(state);
        const Places places = passes_.reach(state.pointer, count(left));
        // Turned singly, a safe card is never passed over.
        const Places safe = setup_->talon.places_of(state.safe & turned_singly_, left);
        if (!safe) return places;
        const Places ahead = passes_.in_this_pass(state.pointer, count(left));
        const auto up_to_first = [](Places some) { return some ^ (some - 1); };
        return safe & ahead ? ahead & up_to_first(safe & ahead)
                            : places & (ahead | up_to_first(safe));
    }

    // Those of `cards` that came up singly, on the way to the card that was moved.
    [[nodiscard]] Cards turned_past(const Transition<State>& step, Cards cards) const {
        const Cards left = ordered_talon(step.before);
        if (!(card_at(step.move.card) & left & turned_singly_)) return 0;
        const Places place = Places{1} << setup_->talon.place_of(step.move.card, left);
        const Places up_to_it = 2 * place - 1;
        const Places ahead = passes_.in_this_pass(step.before.pointer, count(left));
        return setup_->talon.cards_at(ahead & place ? ahead & up_to_it : ahead | up_to_it, left,
                                      cards);
    }

    // Takes a card from the talon or the reserve. If it is a root, the reserve fills its column.
    void lift(State& state, Cards card) const {
        const Cards top = setup_->reserve_top(state);
        const Cards filler = only_if(card & state.roots, top);
        state.columns |= filler;
        state.roots = (state.roots & ~card) | filler;
        state.talon &= ~card;
        state.reserve_size -= ((card | filler) & top) != 0;
    }

    const Setup* setup_;
    CountedPasses passes_;
    Cards ordered_;
    Setting<V, ~Cards{0}> may_force_;
    Setting<V, Cards{0}> turned_singly_;
    Setting<V, kAllCards> draws_three_;
    Cards can_wait_ = 0;
    bool looks_for_burial_;
};

}  // namespace canfield
