// A game as a person plays it: one move at a time, with the turns of the stock, and with every
// legal move allowed, however pointless.
#pragma once

#include "literal/solution.h"
#include "rules/position.h"

namespace canfield {

class PlayedGame {
public:
    // `redeals` are those that have been made.
    PlayedGame(const Position& start, int redeals, const Rules& rules);

    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] int redeals() const { return redeals_; }

    // A move is a code from 0 to kRedeal.
    [[nodiscard]] bool allows(int move) const;
    [[nodiscard]] Solution legal_moves() const;

    // Makes the move if it is legal, and says whether it was.
    [[nodiscard]] bool play(int move);

private:
    [[nodiscard]] Step step_of(int move) const;
    [[nodiscard]] Cards waste_top() const;

    Position position_;
    int redeals_;
    Rules rules_;
    std::array<std::uint8_t, kPackSize> ring_indices_{};  // by a card's number in a row
};

}  // namespace canfield
