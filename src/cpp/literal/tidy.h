// Takes the detours out of a line, by leaving out one move at a time and trying the rest.
#pragma once

#include "literal/literal_game.h"
#include "support/budget.h"

namespace canfield {

// A route from the game's start that is no longer, and ends with the same `cards_up`.
Route tidy(const LiteralGame& game, Route route, int cards_up);

// The same for a tidy win, but a long one may be changed for another line altogether. That spends
// none of the nodes of `solving`, but stops with its clock.
Route shorten(const Position& position, const Rules& rules, Route win, const Budget& solving);

}  // namespace canfield
