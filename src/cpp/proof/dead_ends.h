// The states that the checker can see to be lost, so that a certificate needn't list them.
//
// These tests must find no more than the checker's do, so they are not the solver's sharper ones.
// docs/internals/lemmas.md defines them.
#pragma once

#include "proof/claim.h"
#include "reductions/chains.h"
#include "rules/setup.h"

namespace canfield {

// Where only whole columns move: whether they couldn't go up with every other card at hand.
inline bool is_deadlocked(const Placement& cards, Cards anonymous) {
    for (Cards left = cards.columns; left;) {
        const Cards low = ~higher_in_suit((left & ~anonymous) | kinds_with_both(left));
        const Cards going = left & (low | kinds_with_any(low & anonymous)) & ~cards.under(left);
        if (!going) return true;
        left ^= going;
    }
    return false;
}

// All that could happen while the reserve lasts, if no move used anything up.
template <class V>
class PlainSweep {
public:
    PlainSweep(const Setup& setup, const Placement& cards, int reserve_size)
        : setup_(&setup),
          talon_(setup.start.talon & ~(cards.foundations | cards.columns)),
          attached_(cards.columns & ~cards.roots),
          may_return_(only_if(setup.rules.take_back, ~kBaseRank)),
          reserve_size_(reserve_size),
          up_(cards.foundations),
          entered_(cards.columns),
          roots_(cards.roots),
          slots_(slots_under<V>(cards.columns, attached_)) {}

    // Whether the passes end before the reserve does.
    bool fails(Cards in_this_pass, int redeals) {
        grow(0);
        for (int pass = 0; pass <= redeals && reserve_size_ > 0; ++pass) {
            for (int place = 0; place < kMaxTalon; ++place) {
                if (setup_->talon.at(place) & (pass == 0 ? in_this_pass : talon_)) grow(place + 1);
            }
        }
        return reserve_size_ > 0;
    }

private:
    // While the waste is what is left of the talon's first `turned` cards.
    void grow(int turned) {
        for (Cards in_view = 0; reserve_size_ > 0;) {
            while (turned > 0 && !(in_view & ~(entered_ | up_))) {
                in_view |= setup_->talon.at(--turned) & talon_;
            }
            const Cards fitting = can_go_on<V>(slots_);
            const Cards rising = next_up(up_) & (in_view | (entered_ & slots_));
            Cards entering = (in_view | (up_ & may_return_)) & fitting & ~entered_;
            const Cards top = setup_->reserve[reserve_size_];
            if ((top & (fitting | next_up(up_))) || has_room(fitting)) {
                entering |= top;
                roots_ |= top;
                --reserve_size_;
            }
            if (!(entering | rising)) return;
            up_ |= rising;
            entered_ |= entering;
            slots_ |= kinds_with_any(entering | parents(rising & attached_));
        }
    }

    // Each stuck card needs a column to itself, and so does one of each crowded pair of twins.
    [[nodiscard]] bool has_room(Cards fitting) const {
        const Cards pairs = kinds_with_both(entered_);
        const Cards paired = extend_slots<V>(pairs & kinds_with_any(roots_), pairs);
        const Cards staying = kinds_with_both((attached_ | roots_) & fitting & ~up_);
        const Cards crowded = staying & ~can_go_on<V>(paired) & kLowTwins;
        return count(roots_ & ~(fitting | up_)) + count(crowded) < kColumns;
    }

    const Setup* setup_;
    Cards talon_;
    Cards attached_;
    Cards may_return_;
    int reserve_size_;

    // Each set has the cards that may have been so, at some time.
    Cards up_;
    Cards entered_;
    Cards roots_;
    Cards slots_;
};

}  // namespace canfield
