// Columns that can never come apart, where no card of a column may move to a space.
//
// A card that lies on another then leaves it only by going up or, unless only whole columns move,
// by a hop to its other parent. Unless a column wraps past the base rank, its lowest card is on
// top, and nothing here applies.
#pragma once

#include "packed/links.h"

namespace canfield {

// Where only whole columns move: names the anonymous places in which one of the twins would lie on
// a lower card of its suit, or under a higher one.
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

// Those of the columns' cards that are not up yet, `left`, which must wait for a lower one of them.
constexpr Cards waiting_among(Cards left, const LinkedState& state) {
    return whichever_twin(higher_in_suit((left & ~state.anonymous) | kinds_with_both(left)), state);
}

// Whether some of the columns' cards could not go up even with every other card at hand.
constexpr bool is_deadlocked(const LinkedState& state) {
    for (Cards left = state.columns; wraps(left, state.roots);) {
        const Cards going = left & ~lying_under(left, state) & ~waiting_among(left, state);
        if (!going) return true;
        left ^= going;
    }
    return false;
}

// The same if cards may hop, to one of `outside` or to any card that could be uncovered.
template <class V>
constexpr bool is_deadlocked_with_hops(const LinkedState& state, Cards outside, Runs runs) {
    const Cards hop_with_a_run = only_if(runs == Runs::kAny, kAllCards);
    Cards unmoved = attached(state);
    for (Cards left = state.columns; wraps(left, state.roots);) {
        const Cards uncovered = state.columns & ~lying_under(unmoved, state);
        const Cards going = left & uncovered & ~waiting_among(left, state);
        const Cards fitting = can_go_on<V>(kinds_with_any(uncovered | outside));
        const Cards hopping = unmoved & (uncovered | hop_with_a_run) & fitting;
        if (!(going | hopping)) return true;
        left ^= going;
        unmoved &= ~(going | hopping);
    }
    return false;
}

}  // namespace canfield
