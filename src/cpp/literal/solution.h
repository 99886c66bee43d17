// Real moves, draws and redeals included, in the code that Python reads.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/cards.h"

namespace canfield {

// A move is 5 * card + target (0 for the foundation, else the column), kDraw or kRedeal. The number
// of draws that come before it is kept in the bits from kDrawsShift up.
using MoveCode = std::uint16_t;
using Solution = std::vector<MoveCode>;
constexpr int kTargets = kColumns + 1;
constexpr int kDraw = kTargets * kPackSize;
constexpr int kRedeal = kDraw + 1;
constexpr int kDrawsShift = 9;

}  // namespace canfield
