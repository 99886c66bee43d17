// A quick way to a short win, which proves nothing.
//
// Each layer holds boards with one more detour than the last, and all that they lead to
// by moves up. Only the most promising of them go on to the next. As those may all be lost,
// each layer also takes in a board of the best win so far.
#pragma once

#include <cstddef>
#include <optional>

#include "literal/short_game.h"
#include "support/budget.h"

namespace canfield {

// A shorter win than `known`, if keeping `width` boards of each layer finds one.
std::optional<Route> beam_search(const ShortGame& game, const Route& known, std::size_t width,
                                 Budget& budget);

}  // namespace canfield
