// Cards that can go up without ever being missed. docs/internals/algorithm.md has the argument.
#pragma once

#include "rules/building.h"
#include "rules/cards.h"

namespace canfield {

// Those of `next`, the cards that the foundations take next, that are safe there.
constexpr Cards safe_cards(Cards foundations, Cards next, bool free_base, bool take_back) {
    // The kinds whose children are all among `cards`. The base rank counts as having none.
    const auto children_within = [](Cards cards) {
        return kinds_with_both(cards) >> 2 | kBaseRank;
    };
    // A free base card can hold the last rank, so it is never safe, and is in the way until up.
    const Cards candidates = free_base ? next & ~kBaseRank : next;
    const Cards children_can_leave = children_within(foundations | candidates);
    Cards safe = children_can_leave & (children_can_leave >> 2 | kBaseRank);
    if (!take_back) safe |= children_within(foundations);
    return safe & candidates;
}

// Whether all the cards can go up rank by rank. `in_turn` are the talon cards that can't be had at
// any time.
constexpr bool is_home(int reserve_size, Cards in_turn, Cards in_columns, Cards roots) {
    return reserve_size == 0 && !in_turn && !wraps(in_columns, roots);
}

}  // namespace canfield
