// The win with the fewest card moves, or the fewest moves of any kind, by an anytime search.
//
// The solver gives the verdict and a first line. Then ever wider beams shorten the line, in turn
// with iterative-deepening A*, which raises the lower bound, until the two meet.
#pragma once

#include <functional>

#include "solver/solver.h"

namespace canfield {

struct Shortest {
    Verdict verdict = Verdict::kUnknown;
    Nodes nodes = 0;
    int lower_bound = 0;  // no win has fewer of the moves that count
    Solution solution;
};

// The solver's limits cover the whole search. `report` is given the first win, and then each
// shorter line or higher bound.
Shortest shortest(const Solver& solver, const Position& position, bool counts_turns,
                  const Interrupted& interrupted,
                  const std::function<void(const Shortest&)>& report);

}  // namespace canfield
