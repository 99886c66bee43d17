// Moves that have failed, and would only fail again after a move that has nothing to do with them.
//
// Two moves lead to the same state in either order, unless one uses a slot of the kind that the
// other needs. So a move that has failed sleeps in the states after it, until such a slot is used.
#pragma once

#include "packed/links.h"
#include "packed/move.h"

namespace canfield {

// A move that was made, with the safe moves that followed it.
template <class State>
struct Transition {
    const State& before;
    Move move;
    const State& after;

    // The kinds that a card has been put on, or that have gone up from anywhere but the talon.
    [[nodiscard]] Cards slots_used() const {
        const Cards placed =
            (attached(after) & ~attached(before)) | only_if(!move.up, card_at(move.card));
        const Cards gone_up = after.foundations & ~before.foundations;
        return kinds_with_any((gone_up & ~before.talon) | (gone_up & placed) | parents(placed));
    }
};

// Those of `moves` that need no slot of these kinds.
inline Moves unaffected_by(Cards kinds, const Moves& moves, const State& state) {
    return moves.without({kinds & ~state.talon, children(kinds)});
}

}  // namespace canfield
