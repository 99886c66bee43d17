// The cautious game, which is harder than the real one where top cards can hop.
//
// Most of the real game is then idle shuffling, and dear proofs that a wrapped column won't come
// apart. The cautious game leaves out both, and hardly any wins. Its losses prove nothing.
#pragma once

#include <algorithm>

#include "packed/links.h"
#include "reductions/burial.h"

namespace canfield {

// The cards that lie on one of `next`, which can go up.
constexpr Cards worth_hopping(const LinkedState& state, Cards next) {
    return lying_on(state.columns & (next | twins_of(next & state.anonymous)), state);
}

// Whether a wrapped column holds a card on a lower one of its suit, with little room to part them.
template <class V>
constexpr bool looks_locked(const LinkedState& state) {
    constexpr int kColumnsToSpare = 2;
    return std::ranges::any_of(state.runs, [&state](Cards run) {
        if (!wraps(run, state.roots)) return false;
        const auto [below, above] = Wrap(run, state.roots);
        const Cards waiting = higher_in_suit(below & ~state.anonymous);
        const Cards stuck = whichever_twin(waiting, state);
        if (!(above & stuck) && !kinds_with_both(run)) return false;
        const Cards needed = below | (stuck & ~state.talon & ~state.foundations);
        const Cards available = kAllCards & ~gone_for_good<V>(state);
        return fewest_columns<V>(needed, available) > kColumns - kColumnsToSpare;
    });
}

}  // namespace canfield
