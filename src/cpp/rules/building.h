// How the columns build: down in alternating colours, which is one step along the ring of cards.h.
#pragma once

#include "rules/cards.h"
#include "rules/rules.h"

namespace canfield {

// The cards that can go on another card at all.
constexpr Cards buildable(bool free_base) {
    return kAllCards & ~only_if(!free_base, kBaseRank | kLastRank);
}

// The cards that may be moved to an empty column.
constexpr Cards may_fill_space(bool free_base) {
    return kAllCards & ~only_if(!free_base, kBaseRank);
}

// The cards that may go on one of `kinds`.
template <class V>
constexpr Cards can_go_on(Cards kinds) {
    return (V::free_base ? children(kinds) : kinds << 2) & buildable(V::free_base);
}

// The same for single cards, and rules that are known only at run time.
constexpr Cards fitting(Cards cards, const Rules& rules) {
    return children(kinds_with_any(cards)) & buildable(rules.free_base);
}

// The cards of a column up to its first base card, and those after it.
struct Wrap {
    // A kind that the column holds twice is left out of both.
    constexpr Wrap(Cards run, Cards roots) {
        const Cards root = run & roots;
        const Cards end = card_at(root < card_at(kPackSize / 2) ? kPackSize / 2 : kPackSize);
        const Cards once = run & ~kinds_with_both(run);
        below = once & (end - root);
        above = once & ~below;
    }

    Cards below;
    Cards above;
};

}  // namespace canfield
