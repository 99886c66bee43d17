// Turns a win over packed states into real moves, by putting back the hops and the turns of the
// stock that the search leaves out.
#pragma once

#include <vector>

#include "packed/state.h"
#include "rules/position.h"
#include "rules/rules.h"

namespace canfield {

// `line` must hold the safe moves too. Throws std::logic_error if it can't be played.
Solution expand(const Position& position, const Rules& rules, const std::vector<Move>& line);

}  // namespace canfield
