// What stays the same throughout the search of one position.
#pragma once

#include <array>
#include <cstdint>

#include "rules/position.h"
#include "rules/rules.h"
#include "rules/talon.h"

namespace canfield {

// How far a game leaves out legal moves, so that its losses prove nothing: see caution.h.
enum class Caution : std::uint8_t { kNone, kCautious, kHasty };

class Setup {
public:
    Setup(const Position& position, const Rules& played_by)
        : rules(played_by), talon(position.talon), start(position.board) {
        for (int place = 0; place < position.reserve.size(); ++place) {
            reserve[place + 1] = card_at(position.reserve[place]);
        }
    }

    // Of a board, or of a packed state.
    [[nodiscard]] Cards reserve_top(const auto& state) const { return reserve[state.reserve_size]; }

    // The hasty game is cautious too.
    [[nodiscard]] bool is_cautious() const { return caution_ != Caution::kNone; }
    [[nodiscard]] bool is_hasty() const { return caution_ == Caution::kHasty; }

    Rules rules;
    std::array<Cards, kMaxReserve + 1> reserve{};  // the top card at each size
    Talon talon;
    Board start;
    int goal = kPackSize;  // how many cards on the foundations count as a win

private:
    // It keeps such a setup to itself, and knows what a verdict of it is worth.
    friend class Trial;

    Setup(const Setup& real, const Rules& played_by, Caution caution) : Setup(real) {
        rules = played_by;
        caution_ = caution;
    }

    Caution caution_ = Caution::kNone;
};

}  // namespace canfield
