// How the columns build: down in alternating colours, which is one step along the ring of cards.h.
#pragma once

#include <algorithm>
#include <array>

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

using Columns = std::array<Cards, kColumns>;  // the cards of each column
constexpr int kNowhere = -1;

constexpr int column_holding(Cards card, const Columns& columns) {
    int found = kNowhere;
    for (int column = 0; column < kColumns; ++column) {
        found += (column + 1) * static_cast<int>((columns[column] & card) != 0);
    }
    return found;
}

constexpr int first_space(const Columns& columns) {
    const auto space = std::ranges::find(columns, Cards{0});
    return space == columns.end() ? kNowhere : static_cast<int>(space - columns.begin());
}

// Whether a column runs on past the base rank.
constexpr bool wraps(Cards run, Cards roots) { return run & ~roots & kLastRank; }

// A card's place on the ring and those after it, up to the base rank.
constexpr Cards before_wrap(Cards card) {
    return card_at(card < card_at(kPackSize / 2) ? kPackSize / 2 : kPackSize) - card;
}

// The cards of a column up to its first base card, and those after it.
struct Wrap {
    // A kind that the column holds twice is left out of both.
    constexpr Wrap(Cards run, Cards roots) {
        const Cards once = run & ~kinds_with_both(run);
        below = once & before_wrap(run & roots);
        above = once & ~below;
    }

    Cards below;
    Cards above;
};

}  // namespace canfield
