// Between a caller's piles of text and the core's game.
#pragma once

#include "canfield.h"
#include "literal/played_game.h"

namespace canfield::c {

// Throws std::invalid_argument, with the pile and the card, unless the rules allow the position.
PlayedGame read_position(const canfield_position& given, const Rules& rules);

canfield_position write_position(const Position& position, int redeals);

}  // namespace canfield::c
