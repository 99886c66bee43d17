// Columns that can never come apart, where only whole columns move.
//
// A card that lies on another then leaves it only by going up. Unless a column wraps past the base
// rank, its lowest card is on top, and nothing here applies.
#pragma once

#include "packed/links.h"

namespace canfield {

// Names the anonymous places in which one of the twins would lie on a lower card of its suit, or
// under a higher one.
constexpr void force_names(LinkedState& state) {
    for (bool again = true; again;) {
        again = false;
        for (const Cards& run : state.runs) {
            if (!wraps(run, state.roots) || !(run & state.anonymous)) continue;
            const auto [below, above] = Wrap(run, state.roots);
            const Cards not_above = higher_in_suit(below & ~state.anonymous);
            const Cards not_below = lower_in_suit(above & ~state.anonymous);
            const Cards named =
                state.anonymous & ((kinds_with_any(above) & kinds_with_any(not_above)) |
                                   (kinds_with_any(below) & kinds_with_any(not_below)));
            if (!named) continue;
            swap_twins(state, named & kinds_with_any((above & not_above) | (below & not_below)));
            state.anonymous &= ~named;
            again = true;
        }
    }
}

// Whether some of the columns' cards could not go up even with every other card at hand.
constexpr bool is_deadlocked(const LinkedState& state) {
    Cards left = state.columns;
    for (;;) {
        const Cards waiting = higher_in_suit((left & ~state.anonymous) | kinds_with_both(left));
        const Cards stuck = whichever_twin(waiting, state);
        const Cards going = left & ~lying_under(left, state) & ~stuck;
        if (!going) return true;
        left ^= going;
        if (!wraps(left, state.roots)) return false;
    }
}

}  // namespace canfield
