// Reading moves that are spelt exactly as we write them. Python reads every other spelling.
#pragma once

#include <string_view>

#include "literal/solution.h"

namespace canfield {

constexpr int kNoSuchMove = kRedeal + 1;

// The code of "8H-F", "6H-3", "draw" or "redeal", or else kNoSuchMove.
int read_move(std::string_view word);

// Appends the moves of a text that has one space or line break after each. False if it has more.
bool read_moves(std::string_view text, Solution& moves);

}  // namespace canfield
