// A quick way to a short win, which proves nothing.
//
// Each layer holds boards with one more move to a column than the last, and all that they lead to
// by moves up. Only the most promising of them go on to the next.
#pragma once

#include <cstddef>
#include <optional>

#include "budget.h"
#include "short_game.h"

namespace canfield {

// A win with at most `most_detours`, if keeping `width` boards of each layer finds one.
std::optional<Route> beam_search(const ShortGame& game, std::size_t width, int most_detours,
                                 Budget& budget);

}  // namespace canfield
