// The move to play: the start of the nearest way to progress that keeps the win.
//
// Progress is a move that can't be undone. The choice depends on the position alone, and each
// advised move either makes progress or brings it nearer, so following the advice never circles.
// docs/analysis.md has the argument.
#pragma once

#include <functional>

#include "rules/position.h"
#include "solver/solver.h"
#include "support/budget.h"

namespace canfield {

struct Advice {
    Verdict verdict = Verdict::kUnknown;
    Nodes nodes = 0;
    Solution plan;  // ends with the move that makes progress; empty if a limit was hit first
    Solution rest;  // wins from there
};

// The solver's limits cover the whole search.
Advice advise(const Solver& solver, const Position& position,
              const std::function<bool()>& interrupted);

}  // namespace canfield
