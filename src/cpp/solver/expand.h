// Turns a line over packed states into real steps, by putting back the hops that the search leaves
// out.
#pragma once

#include "literal/literal_game.h"
#include "packed/move.h"

namespace canfield {

// `line` must hold the safe moves too. Throws std::logic_error if it can't be played.
Route expand(const LiteralGame& game, const Line& line);

}  // namespace canfield
