// What stays the same throughout the search of one position.
#pragma once

#include <array>

#include "rules/position.h"
#include "rules/rules.h"
#include "rules/talon.h"

namespace canfield {

struct Setup {
    Setup(const Position& position, const Rules& played_by)
        : rules(played_by), talon(position.talon), start(position.board) {
        for (int place = 0; place < position.reserve.size(); ++place) {
            reserve[place + 1] = card_at(position.reserve[place]);
        }
    }

    // Of a board, or of a packed state.
    [[nodiscard]] Cards reserve_top(const auto& state) const { return reserve[state.reserve_size]; }

    Rules rules;
    std::array<Cards, kMaxReserve + 1> reserve{};  // the top card at each size
    Talon talon;
    Board start;
    int goal = kPackSize;   // how many cards on the foundations count as a win
    bool cautious = false;  // a harder game than any rules make: see caution.h
    bool hasty = false;     // and a harder one still
};

}  // namespace canfield
