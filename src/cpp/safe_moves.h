// Cards that can go up without ever being missed. docs/algorithm.md has the argument.
#pragma once

#include "cards.h"
#include "state.h"

namespace canfield {

// The kinds that are safe on the foundations, whether or not they can go there yet.
template <class V>
constexpr Cards safe_kinds(Cards foundations) {
    // A free base card can hold the last rank, so it is out of the way only once it is up.
    const Cards can_leave = V::free_base ? foundations | (successors(foundations) & ~kBaseRank)
                                         : foundations | next_up(foundations);
    const Cards children_can_leave = parents(kinds_with_both(can_leave)) | kBaseRank;
    Cards safe = children_can_leave & (parents(children_can_leave) | kBaseRank);
    if constexpr (V::free_base) safe &= ~kBaseRank;
    if constexpr (!V::take_back) safe |= parents(kinds_with_both(foundations));
    return safe;
}

}  // namespace canfield
