// How the stock turns. The talon is the waste and then the stock, as one sequence.
//
//   draw 3, 4 in the waste    a b c d | e f g h i j k
//   in this pass                    d       g     j k
//   after a redeal                c       f     i   k
//
// Turns are never searched: a move may take any card that turning can bring up.
#pragma once

#include <array>
#include <cstdint>

#include "rules/cards.h"

namespace canfield {

// A set of places in the talon. Any beyond its end mean nothing.
using Places = std::uint64_t;

// For each draw and size of the waste: its top, and the cards that whole turns bring up.
inline constexpr auto kTurnedUp = [] {
    std::array<std::array<Places, 64>, 4> places{};
    for (int draw = 1; draw <= 3; ++draw) {
        for (int size = kMaxTalon; size >= 0; --size) {
            places[draw][size] = Places{1} << size >> 1 | places[draw][size + draw];
        }
    }
    return places;
}();

// The last turn of a pass may be short.
constexpr Places last_place(int size) { return Places{1} << size >> 1; }

constexpr Places after_redeal(int draw) { return kTurnedUp[draw][0]; }

// What turning can bring up in a talon of this size.
constexpr Places within_reach(int draw, int waste_size, int size, bool may_redeal) {
    return kTurnedUp[draw][waste_size] | last_place(size) | only_if(may_redeal, after_redeal(draw));
}

constexpr bool needs_redeal(int place, int draw, int waste_size, int size) {
    return !(within_reach(draw, waste_size, size, false) >> place & 1);
}

// Whether whole turns from an empty waste lead to this one, which then reaches nothing more.
constexpr bool is_as_after_redeal(int draw, int waste_size) {
    return (after_redeal(draw) << 1 | 1) >> waste_size & 1;
}

struct Turns {
    int before_redeal = 0;  // the draws that finish this pass, if there is a redeal
    bool redeal = false;
    int draws = 0;

    [[nodiscard]] int total() const { return before_redeal + int{redeal} + draws; }
};

// The turns that bring up the card at `place` at the first chance.
constexpr Turns turns_to(int place, int draw, int waste_size, int size) {
    const auto draws_for = [draw](int cards) { return (cards + draw - 1) / draw; };
    const bool redeal = needs_redeal(place, draw, waste_size, size);
    return {redeal * draws_for(size - waste_size), redeal,
            draws_for(place + 1 - !redeal * waste_size)};
}

}  // namespace canfield
