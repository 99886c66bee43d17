// What every game over packed states shares: the talon, the reserve and the foundations.
#pragma once

#include <functional>
#include <type_traits>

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
          forces_in_last_pass_(only_if(switches.last_pass, kAllCards)),
          looks_for_burial_(switches.burial),
          burial_(setup.talon) {}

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
        const int size = count(board.talon);
        if (const int draw = setup_->rules.draw; V::counted || draw > 1) {
            state.reach = {setup_->talon, size, draw, board.waste_size, !V::counted};
        }
        if constexpr (V::counted) {
            state.pointer = board.waste_size;
            const Places waste = (Places{1} << board.waste_size) - 1;
            state.places = {waste, ((Places{1} << size) - 1) ^ waste};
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
        const Cards passed = ~(ordered_talon(step.before) & turned_singly_) | passed_by(step);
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
            return looks_for_burial() && passes_.redeals_left(state.pointer) == 0 &&
                   burial_.template buries_a_card<V>(state, state.places.waste);
        }
        return false;
    }

    // Those of `moves` to try first. With limited passes, the talon is played in its own order.
    [[nodiscard]] Moves first_choices(const Moves& moves, const State& state) const {
        if constexpr (V::counted) {
            const Cards left = ordered_talon(state);
            const Cards ahead = moves.cards() & left & state.reach.cards();
            const Cards soonest = ahead ? ahead : moves.cards() & left;
            return moves.among(~left | (soonest & setup_->talon.up_to_first(soonest)));
        }
        return moves;
    }

    [[nodiscard]] static bool lets_moves_sleep() { return true; }

    // The moves that wake after this step, whatever slots they need.
    [[nodiscard]] Moves woken_by(const Transition<State>& step) const {
        const State& after = step.after;
        const bool has_turned = ordered_talon(step.before) != ordered_talon(after);
        const Cards elsewhere = only_if(has_turned, ordered_talon(after) & ~turned_singly_);
        const bool may_have_had_riser = step.gone_up() & setup_->start.talon & ~ordered_;
        return Moves{elsewhere | only_if(may_have_had_riser, kAllCards), elsewhere} |
               undoable<V>(after, setup_->reserve_top(after));
    }

    [[nodiscard]] bool looks_for_burial() const { return looks_for_burial_ && goal() == kPackSize; }

    // The reserve's top, and the talon cards that turning can bring up.
    [[nodiscard]] Cards at_hand(const State& state) const {
        const Cards in_reach = V::counted ? in_counted_reach(state) : state.reach.cards();
        return setup_->reserve_top(state) | (ordered_talon(state) & in_reach);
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
        if constexpr (V::counted) {
            const Cards top = setup_->talon.at(last_index(state.places.waste | 1));
            return only_if(state.places.waste, top) & safe_in_passing(state, 0);
        }
        return 0;
    }

    // If the card at `index` is in the talon, moves the pointer to where playing it leaves it.
    void turn_to(State& state, int index) const {
        const Cards left = ordered_talon(state);
        if (!(left & card_at(index) & ~only_if(!V::counted, turned_singly_))) return;
        const Talon& talon = setup_->talon;
        if constexpr (V::counted) {
            const bool redeals = !(card_at(index) & state.reach.cards());
            state.pointer =
                CountedPasses::after(state.pointer, talon.place_of(index, left), redeals);
            state.places.take(count(talon.before(index)));
        }
        state.reach.play(talon, index, only_if(V::counted, turned_singly_), draws_three_,
                         !V::counted);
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
    // The safe cards that can be taken as they go by, after so many more redeals. To take one must
    // not change which cards the later turns bring up.
    [[nodiscard]] Cards safe_in_passing(const State& state, int redeals) const {
        const bool is_last_pass = passes_.redeals_left(state.pointer) == redeals;
        return state.safe & (turned_singly_ | only_if(is_last_pass, forces_in_last_pass_));
    }

    // With a limit on passes. No move turns past a card that is safe in passing.
    [[nodiscard]] Cards in_counted_reach(const State& state) const {
        const Talon& talon = setup_->talon;
        const Cards ahead = ordered_talon(state) & state.reach.cards();
        if (const Cards safe = ahead & safe_in_passing(state, 0)) {
            return ahead & talon.up_to_first(safe);
        }
        const bool may_redeal = passes_.redeals_left(state.pointer) > 0;
        const Cards later =
            only_if(may_redeal, ordered_talon(state) & ~ahead & ~state.reach.out_of_step());
        return ahead | (later & talon.up_to_first(later & safe_in_passing(state, 1)));
    }

    // The cards that came up singly, on the way to the card that was moved.
    [[nodiscard]] Cards passed_by(const Transition<State>& step) const {
        const Cards card = card_at(step.move.card) & ordered_talon(step.before) & turned_singly_;
        if (!card) return 0;
        return turned_past(step.before, setup_->talon.before(step.move.card) | card,
                           !(card & step.before.reach.cards()));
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
    Cards forces_in_last_pass_;
    Cards can_wait_ = 0;
    bool looks_for_burial_;
    std::conditional_t<V::counted, WasteBurial, std::reference_wrapper<const Talon>> burial_;
};

}  // namespace canfield
