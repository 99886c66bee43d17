// Real moves, draws and redeals included, in the code that Python reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/cards.h"
#include "rules/rules.h"

namespace canfield {

// A move is 5 * card + target (0 for the foundation, else the column), kDraw or kRedeal. The number
// of draws that come before it is kept in the bits from kDrawsShift up.
using MoveCode = std::uint16_t;
using Solution = std::vector<MoveCode>;
constexpr int kTargets = kColumns + 1;
constexpr int kDraw = kTargets * kPackSize;
constexpr int kRedeal = kDraw + 1;
constexpr int kDrawsShift = 9;

inline std::size_t count_moves(std::span<const MoveCode> line) {
    std::size_t moves = line.size();
    for (const MoveCode record : line) moves += record >> kDrawsShift;
    return moves;
}

// Gives `visit` the code of each move, each draw included.
template <class Visit>
void for_each_move(std::span<const MoveCode> line, Visit visit) {
    for (const MoveCode record : line) {
        const int code = record % (1 << kDrawsShift);
        require(code <= kRedeal, "no such move");
        for (int draws = record >> kDrawsShift; draws > 0; --draws) visit(kDraw);
        visit(code);
    }
}

// Many solutions, end to end.
struct Lines {
    [[nodiscard]] std::size_t size() const { return bounds.size() - 1; }

    [[nodiscard]] std::span<const MoveCode> operator[](std::size_t index) const {
        return std::span(moves).subspan(bounds[index], bounds[index + 1] - bounds[index]);
    }

    void end_line() { bounds.push_back(static_cast<std::uint32_t>(moves.size())); }

    std::vector<std::uint32_t> bounds{0};
    Solution moves;
};

}  // namespace canfield
