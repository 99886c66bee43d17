// Moves that have failed, and would only fail again after a move that has nothing to do with them.
//
// Two moves lead to the same state in either order, unless one uses what the other needs. So a move
// that has failed sleeps in the states after it, until that happens.
// docs/internals/algorithm.md has the argument.
#pragma once

#include "packed/links.h"
#include "packed/move.h"
#include "packed/targeted_moves.h"

namespace canfield {

// A move that was made, with the safe moves that followed it.
template <class State>
struct Transition {
    const State& before;
    Move move;
    const State& after;

    [[nodiscard]] Cards gone_up() const { return after.foundations & ~before.foundations; }

    // The kinds that a card has been put on, or that have gone up from anywhere but the talon. Any
    // of `held_back` that has gone up may have been a connector on its way.
    [[nodiscard]] Cards slots_used(Cards held_back) const {
        const Cards placed = (attached(after) & ~attached(before)) |
                             only_if(!move.up, card_at(move.card)) | (gone_up() & held_back);
        return kinds_with_any((gone_up() & (placed | ~before.talon)) | parents(placed));
    }
};

// While the reserve lasts. Only a move that can't be undone is proved to lose when it fails.
template <class V>
constexpr Moves undoable(const State& state, Cards reserve_top) {
    const Cards cards = kAllCards & ~(state.talon | state.roots | reserve_top);
    return {only_if(V::take_back, cards | state.anonymous), cards};
}

// The cards that come up singly on the way through the talon's first cards, `up_to_card`.
constexpr Cards turned_past(const auto& state, Cards up_to_card, bool redeals) {
    const Cards ahead = state.reach.cards();
    return redeals ? ahead | up_to_card : ahead & up_to_card;
}

// Those of `moves` that need no slot of these kinds.
inline Moves unaffected_by(Cards kinds, const Moves& moves, const State& state) {
    return moves.without({kinds & (state.anonymous | ~state.talon), children(kinds)});
}

// Those of `moves` that need nothing of a column that this step has changed or built on.
template <class State>
TargetedMoves unaffected_by(const Transition<State>& step, TargetedMoves moves) {
    const auto& [before, move, after] = step;
    for (int column = 0; column < kColumns; ++column) {
        const bool is_target = !move.up & (move.target == column);
        const bool is_same = (before.runs[column] == after.runs[column]) & !is_target;
        moves.onto[column] = only_if(is_same, moves.onto[column]);
    }
    // Which of two anonymous places is a card's own may change from state to state.
    const Cards needed =
        only_if(!move.up, before.runs[move.target]) | before.anonymous | after.anonymous;
    moves.up_from = {moves.up_from[kFromOwnPlace] & ~needed, 0};
    moves.gather();
    return moves;
}

}  // namespace canfield
