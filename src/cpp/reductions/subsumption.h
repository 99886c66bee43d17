// States of a relaxation that differ only by moves that use up nothing.
//
// One state leads to another if it can get there by sending column cards up and by playing free
// cards. If it is lost then so is the other, and if the other is won then so is it.
// docs/internals/algorithm.md has the argument.
#pragma once

#include <cstdint>

#include "packed/links.h"
#include "reductions/pointer_dominance.h"
#include "support/zobrist.h"

namespace canfield {

// As much of a state as it takes to compare it with another.
template <class V>
class Outline {
public:
    using Turning = typename Dominance<V>::Turning;

    Outline() = default;

    Outline(const StateOf<V>& state, Cards ordered_talon)
        : group_(state.roots | ordered_talon |
                 static_cast<Cards>(1 + count(state.roots) + 8 * state.reserve_size) << kPackSize),
          straight_or_up_(state.foundations | (state.columns & ~crossed(state))),
          crossed_or_up_(state.foundations | (attached(state) & crossed(state))),
          anonymous_(state.anonymous),
          turning_(Dominance<V>::turning(state, ordered_talon)) {}

    // A state leads only to others of its group.
    [[nodiscard]] std::uint32_t hash() const { return zobrist(group_, 0); }

    // The pointer or, with unlimited passes, the cards that it reaches.
    [[nodiscard]] Turning turning() const { return turning_; }

    // Leaving the pointers aside.
    [[nodiscard]] bool leads_to(const Outline& other) const {
        if ((group_ ^ other.group_) | (straight_or_up_ & ~other.straight_or_up_) |
            (crossed_or_up_ & ~other.crossed_or_up_)) {
            return false;
        }
        const Cards columns = straight_or_up_ ^ crossed_or_up_;
        const Cards going_up = columns & other.straight_or_up_ & other.crossed_or_up_;
        // Past a wrap, a column's cards are in no order for going up.
        if (V::free_base && (going_up & kLastRank)) return false;
        if (columns & ~anonymous_ & other.anonymous_) return false;
        return V::linked || all_have_slots(columns ^ going_up);
    }

private:
    static Cards crossed(const StateOf<V>& state) {
        if constexpr (V::linked) return state.crossed & ~state.roots;
        return 0;
    }

    [[nodiscard]] bool all_have_slots(Cards columns) const {
        const Cards needed = parents(columns & ~group_);
        return !((kinds_with_any(needed) & ~kinds_with_any(columns)) |
                 (kinds_with_both(needed) & ~columns));
    }

    Cards group_ = 0;  // the roots and the ordered talon, under the counts of roots and reserve
    Cards straight_or_up_ = 0;
    Cards crossed_or_up_ = 0;
    Cards anonymous_ = 0;
    Turning turning_ = 0;
};

}  // namespace canfield
