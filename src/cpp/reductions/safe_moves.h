// Cards that can go up without ever being missed. docs/internals/algorithm.md has the argument.
#pragma once

#include "rules/building.h"
#include "rules/cards.h"

namespace canfield {

// Those of `next`, the cards that the foundations take next, that are safe there. `free` are the
// free cards of a relaxation, which can wait in the talon. They count only without take-backs.
constexpr Cards safe_cards(Cards foundations, Cards next, Cards free, bool free_base,
                           bool take_back) {
    // Until the last line, the low twin stands for its kind.
    const auto pairs_in = [](Cards cards) { return cards & cards >> 1; };
    // A free base card can hold the last rank, so it is never safe, and is in the way until up.
    const Cards harmless = free_base ? ~kBaseRank : ~Cards{0};
    const Cards can_leave = pairs_in(foundations | ((next | only_if(!take_back, free)) & harmless));
    // The base rank counts as having no children.
    Cards need_no_parent = can_leave & kBaseRank;
    if (take_back) {
        need_no_parent |= can_leave & can_leave >> 2;
    } else {
        need_no_parent |= pairs_in(foundations);
        need_no_parent |= can_leave & need_no_parent >> 2;
        need_no_parent |= can_leave & need_no_parent >> 2;
    }
    return ((need_no_parent >> 2 & kLowTwins) * 3 | kBaseRank) & next & harmless;
}

// Whether all the cards can go up rank by rank. `in_turn` are the talon cards that can't be had at
// any time.
constexpr bool is_home(int reserve_size, Cards in_turn, Cards in_columns, Cards roots) {
    return reserve_size == 0 && !in_turn && !wraps(in_columns, roots);
}

}  // namespace canfield
