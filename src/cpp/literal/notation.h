// Moves as text, spelt as we write them but for their case and a 10 for T. Python reads the rest.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "literal/solution.h"

namespace canfield {

constexpr int kNoSuchMove = kRedeal + 1;

// The code of "8H-F", "6H-3", "draw" or "redeal", or else kNoSuchMove.
int read_move(std::string_view word);

// Appends the moves of a text with spaces, commas or the like between them. False if it has more.
bool read_moves(std::string_view text, Solution& moves);

// The same for the inside of a JSON list, with or without a space after each comma.
bool read_listed_moves(std::string_view text, Solution& moves);

// Every move of an encoded line, with `gap` between each two.
std::string write_moves(std::span<const MoveCode> line, std::string_view gap);

}  // namespace canfield
