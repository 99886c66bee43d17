// The pointer, which says how far the stock has been turned, with a limit on passes.
#pragma once

#include <algorithm>

#include "rules/cards.h"
#include "rules/turning.h"

namespace canfield {

constexpr int kPointersInAPass = 64;

// The places that the cards of the waste and of the stock had when the search began.
struct TalonPlaces {
    [[nodiscard]] Places all() const { return waste | stock; }

    // Turns to the card that had this place, and takes it.
    void take(int place) {
        const Places card = Places{1} << place;
        *this = {all() & (card - 1), all() & -(2 * card)};
    }

    Places waste = 0;
    Places stock = 0;
};

// The pointer is the size of the waste, plus kPointersInAPass for each redeal made in the search.
class CountedPasses {
public:
    static constexpr int kPhases = 3;

    // No card needs more than one redeal, so more than there are cards would go unused.
    CountedPasses(int draw, int redeals) : draw_(draw), redeals_(std::min(redeals, kMaxTalon)) {}

    // The pointer once the card at `place` has been played.
    [[nodiscard]] static int after(int pointer, int place, bool redeals) {
        return (pass_of(pointer) + int{redeals}) * kPointersInAPass + place;
    }

    // The pointer, when only the first `size` cards count.
    [[nodiscard]] static int within(int pointer, int size) {
        if (size == 0) return 0;
        return pointer - std::max(0, waste_size(pointer) - size);
    }

    // The places whose cards lead from `other` to a state as good as they do from `pointer`.
    [[nodiscard]] Places shared(int other, int pointer, int size) const {
        const int lead = pass_of(pointer) - pass_of(other);
        const Places sooner = in_this_pass(other, size);
        const Places later = ~in_this_pass(pointer, size);
        return only_if(lead >= 0, sooner) | only_if(lead >= -1, sooner & later) |
               (in_next_pass(other) & (only_if(lead >= 1, ~later) | only_if(lead >= 0, later)));
    }

    [[nodiscard]] int phase(int pointer) const {
        return draw_ == 3 ? waste_size(pointer) % 3 : pointer & (draw_ - 1);
    }

    // For pointers of one phase. A redeal starts phase 0.
    [[nodiscard]] bool covers(int pointer, int other) const {
        return pointer <= other && (waste_size(pointer) <= waste_size(other) || phase(other) == 0);
    }

    [[nodiscard]] int redeals_left(int pointer) const { return redeals_ - pass_of(pointer); }

private:
    [[nodiscard]] static int pass_of(int pointer) { return pointer / kPointersInAPass; }
    [[nodiscard]] static int waste_size(int pointer) { return pointer & (kPointersInAPass - 1); }

    [[nodiscard]] Places in_this_pass(int pointer, int size) const {
        return within_reach(draw_, waste_size(pointer), size, false);
    }

    [[nodiscard]] Places in_next_pass(int pointer) const {
        return only_if(redeals_left(pointer) > 0, after_redeal(draw_));
    }

    int draw_;
    int redeals_;
};

}  // namespace canfield
