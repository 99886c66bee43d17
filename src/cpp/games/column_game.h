// The exact game with real columns, for rules that restrict runs or spaces.
//
// Every move names its column, so nothing is left for expand.h to find.
#pragma once

#include <utility>

#include "games/game_base.h"
#include "packed/links.h"
#include "packed/targeted_moves.h"
#include "reductions/caution.h"
#include "reductions/chains.h"
#include "reductions/deadlock.h"

namespace canfield {

template <class V>
class ColumnGame : public GameBase<V> {
    using Base = GameBase<V>;

public:
    using State = StateOf<V>;
    using Moves = TargetedMoves;
    using Base::is_won, Base::first_choices, Base::lets_moves_sleep;
    static constexpr bool kRelaxed = false;
    static constexpr bool kSubsumes = false;
    static constexpr bool kHasCycles = true;
    static constexpr bool kHasRealColumns = true;

    ColumnGame(const Setup& setup, const Switches& switches, Cards ordered = kAllCards)
        : Base(setup, switches, ordered), looks_for_deadlocks_(switches.deadlocks) {}

    [[nodiscard]] static State abstract(const State& state) { return state; }

    [[nodiscard]] static Key key(const State& state) { return Key(state); }

    [[nodiscard]] int progress(const State& state) const {
        const int entered = -state.reserve_size - count(this->ordered_talon(state));
        if constexpr (V::take_back) return entered;
        const int gone = entered + count(state.foundations);
        // Only a card that enters play can start a column, unless columns can be split.
        return moves_only_whole_columns() ? 2 * gone - count(state.roots) : gone;
    }

    // The cards that can go up once they are uncovered.
    [[nodiscard]] static Cards wanted_up(const State& state) { return state.next; }

    [[nodiscard]] bool is_hopeless(const State& state) const {
        return is_locked(state) || Base::is_hopeless(state);
    }

    [[nodiscard]] Moves moves(const State& state) const {
        return moves_with(state, state.next, 0, 0);
    }

    [[nodiscard]] Moves asleep_after(const Transition<State>& step, const Moves& failed) const {
        return unaffected_by(step, failed).without(this->woken_by(step));
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        this->turn_to(state, move.card);
        const Cards moved = take_run(state, card);
        if (move.up) {
            this->lift_to_foundation(state, card);
        } else {
            Cards& run = state.runs[move.target];
            const Cards top = run & tops_of(state);
            this->lift_to_column(state, card);
            state.roots |= only_if(!run, card);
            if (run) link(state, card, top);
            run |= moved;
        }
        state.crossed &= kinds_with_any(attached(state));
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        while (const Cards forced = state.safe & (tops_of(state) | this->costs_no_turn(state))) {
            const Move move{first_index(forced), true, kFromOwnPlace};
            record(move);
            play(state, move);
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

protected:
    [[nodiscard]] bool moves_only_whole_columns() const {
        return this->setup().rules.runs == Runs::kWhole;
    }

    [[nodiscard]] bool may_deadlock(const State& state) const {
        return V::free_base && has_wrap(state) && looks_for_deadlocks_ &&
               this->setup().goal == kPackSize;
    }

    // Whether a column that wraps past the base rank can never come apart.
    [[nodiscard]] bool is_locked(const State& state) const {
        const Rules& rules = this->setup().rules;
        if (may_deadlock(state)) {
            if (moves_only_whole_columns()) return is_deadlocked(state);
            const Cards outside = kAllCards & ~(state.columns | gone_for_good<V>(state));
            if (rules.spaces_from_waste && is_deadlocked_with_hops<V>(state, outside, rules.runs)) {
                return true;
            }
        }
        if (!V::free_base || !has_wrap(state) || rules.runs != Runs::kTopOrWhole ||
            !this->looks_for_burial()) {
            return false;
        }
        return this->setup().is_cautious() ? looks_locked<V>(state) : is_buried_in_column<V>(state);
    }

    // `next` can go up. A relaxation has `connectors` to build with, or `loose` cards at hand.
    [[nodiscard]] Moves moves_with(const State& state, Cards next, Cards connectors,
                                   Cards loose) const {
        const Cards tops = tops_of(state);
        Moves moves;
        moves.tops = tops;
        Cards fit_space = only_if(has_space(state), may_fill_space(V::free_base));
        for (int column = 0; column < kColumns; ++column) {
            const Cards top = state.runs[column] & tops;
            moves.onto[column] = can_follow<V>(top, connectors) & ~state.runs[column];
        }
        const Cards in_hand = this->at_hand(state) | loose;
        const Cards movable =
            (in_hand | this->take_backs(state) | state.roots | parts(state, tops, next)) &
            ~(state.safe & ~state.anonymous);
        fit_space &= ~state.roots;
        if (this->setup().rules.spaces_from_waste) {
            fit_space &= in_hand | can_go_on<V>(kinds_with_any(connectors));
        }
        for (Cards& onto : moves.onto) onto &= movable;
        if (has_space(state)) moves.onto[first_space(state.runs)] = fit_space & movable;
        moves.up_from = {next & (in_hand | tops), next & twins_of(tops & state.anonymous)};
        moves.gather();
        return moves;
    }

private:
    // The cards that may leave their column, with any that lie on them, other than roots.
    [[nodiscard]] Cards parts(const State& state, Cards tops, Cards next) const {
        const Rules& rules = this->setup().rules;
        if (rules.runs == Runs::kWhole) return 0;
        // With two spaces, expand.h can move any run a card at a time.
        const bool any_run = rules.runs == Runs::kAny ||
                             (!rules.spaces_from_waste && count(state.roots) <= kColumns - 2);
        const Cards cards = any_run ? state.columns : tops;
        return this->setup().is_cautious() ? cards & worth_hopping(state, next) : cards;
    }

    // Takes a card and those on it out of `runs`, in which the reserve's top replaces a root.
    Cards take_run(State& state, Cards card) const {
        if (!(card & state.columns)) return card;
        Cards& run = state.runs[column_holding(card, state.runs)];
        if (card & state.roots) return std::exchange(run, this->setup().reserve_top(state));
        const Cards taken = card | lying_above(card, state);
        run ^= taken;
        return taken;
    }

    bool looks_for_deadlocks_;
};

}  // namespace canfield
