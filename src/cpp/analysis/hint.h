// The move to play: the start of the nearest way to progress that keeps the win.
//
// Progress is a move that can't be undone. The choice depends on the position alone, and each
// hinted move either makes progress or brings it nearer, so following hints never circles.
// docs/internals/shortest-and-hints.md has the argument.
#pragma once

#include "solver/solver.h"

namespace canfield {

struct Hint {
    Verdict verdict = Verdict::kUnknown;
    Limit limit = Limit::kNone;
    Nodes nodes = 0;
    Solution plan;  // ends with the move that makes progress; empty if a limit was hit first
    Solution line;  // wins, and starts with the plan
};

// The solver's limits cover the whole search.
Hint find_hint(const Solver& solver, const Position& position, const Interrupted& interrupted);

}  // namespace canfield
