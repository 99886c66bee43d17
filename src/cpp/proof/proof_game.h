// The levels that certificates are written in. They must have the same moves as the checker's.
//
// Each is a relaxation with free cards on demand and anonymous twins, and no other reduction. They
// are part of the certificates' format, so tuning belongs in games/, never here.
// docs/internals/lemmas.md defines them.
#pragma once

#include "packed/counted_passes.h"
#include "packed/key.h"
#include "packed/move.h"
#include "proof/claim.h"
#include "reductions/chains.h"
#include "reductions/safe_moves.h"
#include "reductions/sleep.h"
#include "rules/setup.h"

namespace canfield {

template <bool FreeBase>
class ProofGame {
    using V = canfield::Variant<FreeBase, true, false, false>;

public:
    using Variant = V;
    using State = StateOf<V>;
    using Moves = canfield::Moves;
    static constexpr bool kRelaxed = true;
    static constexpr bool kSubsumes = false;
    static constexpr bool kHasCycles = true;
    static constexpr bool kHasRealColumns = false;

    ProofGame(const Setup& setup, int level)
        : setup_(&setup),
          passes_(setup.rules.draw, 0),
          level_(level),
          ordered_(setup.talon.first(level)),
          free_(setup.start.talon & ~ordered_) {
        for (const Cards card : setup.reserve) reserve_ |= card;
    }

    [[nodiscard]] const Setup& setup() const { return *setup_; }
    [[nodiscard]] const CountedPasses& passes() const { return passes_; }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] Cards ordered_talon(const State& state) const { return state.talon & ordered_; }

    [[nodiscard]] State start() const {
        const Board& board = setup_->start;
        return state_of({board.foundations, board.in_columns(), board.roots},
                        within_reach_of(ordered_, board.waste_size));
    }

    // This game's form of a state of a harder one.
    [[nodiscard]] State state_of(const Placement& cards, Cards within_reach) const {
        State state;
        state.foundations = cards.foundations;
        state.columns = cards.columns;
        state.roots = cards.roots;
        state.talon = setup_->start.talon & ~(cards.foundations | cards.columns);
        state.reserve_size = count(reserve_ & ~(cards.foundations | cards.columns));
        state.reach = Reach(within_reach);
        return abstract(state);
    }

    [[nodiscard]] State abstract(State state) const {
        const Cards left = ordered_talon(state);
        state.reach = Reach((state.reach.cards() & left) | last_of(left));
        tidy(state);
        return state;
    }

    static Placement placement(const State& state) {
        return {state.foundations, state.columns, only_if(state.reserve_size > 0, state.roots)};
    }

    static Key key(const State& state) { return {state, placement(state).roots}; }

    [[nodiscard]] bool is_won(const State& state) const {
        return is_home(state.reserve_size, ordered_talon(state), state.columns, state.roots);
    }

    [[nodiscard]] int progress(const State& state) const {
        return (setup_->rules.take_back ? 0 : count(state.foundations)) - yet_to_enter(state);
    }

    [[nodiscard]] Moves moves(const State& state) const {
        const Cards in_hand = setup_->reserve_top(state) | state.reach.cards();
        const Cards may_rise = state.foundations | waiting(state) | state.anonymous;
        const Cards next = ~higher_in_suit(kAllCards & ~may_rise) & ~state.foundations;
        const Cards movable =
            in_hand | only_if(setup_->rules.take_back, foundation_tops(state.foundations));
        const Cards in_columns = state.columns | state.anonymous;
        if (has_space(state)) {
            return {next & (in_hand | in_columns), movable & may_fill_space(FreeBase)};
        }
        const Cards slots = free_slots<V>(state);
        Cards up = next & (in_hand | (in_columns & slots));
        for (Cards rest = next & state.columns & ~free_ & ~up; rest; rest &= rest - 1) {
            const Cards risers = kLowerInSuit[first_index(rest)] & ~state.foundations;
            State risen = state;
            send_up_from_talon(risen, risers);
            up |= first_of(rest) & extend_slots<V>(slots, waiting(risen));
        }
        const Cards fits = can_go_on<V>(extend_slots<V>(slots, waiting(state)));
        return {up, fits & (movable | state.roots)};
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        if (move.up) {
            send_up_from_talon(state, kLowerInSuit[move.card] & ~state.foundations);
            name_in_column(state, card);
        }
        if (!has_space(state) && (!move.up || (card & state.columns))) {
            make_slot<V>(state, move.up ? move.card : parent_index(move.card), free_slots<V>(state),
                         waiting(state));
        }
        if (const Cards left = ordered_talon(state); card & left) {
            const int place = setup_->talon.place_of(move.card, left);
            state.reach = Reach(within_reach_of(left ^ card, place));
        }
        const Cards top = setup_->reserve_top(state);
        const Cards filler = only_if(card & state.roots, top);
        state.reserve_size -= ((card | filler) & top) != 0;
        state.talon &= ~card;
        state.roots = (state.roots & ~card) | filler;
        state.columns = (state.columns & ~card) | only_if(!move.up, card) | filler;
        state.foundations = (state.foundations & ~card) | only_if(move.up, card);
        tidy(state);
    }

    // The reductions that these games do without.
    static void settle(State& /*state*/) {}
    static bool is_hopeless(const State& /*state*/) { return false; }
    static bool lets_moves_sleep() { return false; }
    static Moves asleep_after(const Transition<State>& /*step*/, Moves /*failed*/) { return {}; }
    static Moves first_choices(const Moves& moves, const State& /*state*/) { return moves; }

private:
    [[nodiscard]] Cards waiting(const State& state) const { return state.talon & free_; }

    [[nodiscard]] Cards within_reach_of(Cards left, int waste_size) const {
        const Places places = within_reach(setup_->rules.draw, waste_size, count(left), true);
        return setup_->talon.cards_at(places, left, left);
    }

    [[nodiscard]] Cards last_of(Cards left) const {
        int place = level_;
        while (place > 0 && !(setup_->talon.at(place - 1) & left)) --place;
        return place > 0 ? setup_->talon.at(place - 1) : 0;
    }

    // Forgets which of two free twins is in the columns and, after the reserve, which are roots.
    void tidy(State& state) const {
        state.anonymous = kinds_with_any(state.columns & free_) & kinds_with_any(waiting(state));
        swap_twins(state, state.anonymous & kinds_with_any(state.talon & kLowTwins));
        if (state.reserve_size == 0) state.roots = fewest_roots<V>(state.columns);
    }

    const Setup* setup_;
    CountedPasses passes_;
    int level_;
    Cards ordered_;
    Cards free_;
    Cards reserve_ = 0;
};

}  // namespace canfield
