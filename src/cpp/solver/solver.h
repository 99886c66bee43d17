// The core's front door: decide one position, and find its best score.
#pragma once

#include "games/level.h"
#include "reductions/switches.h"
#include "rules/position.h"
#include "solver/result.h"

namespace canfield {

// Holds settings only, so threads may share one, and no position affects the next.
struct Solver {
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const Interrupted& interrupted) const;

    // For tests: the verdict of one relaxation, with `goal` cards up counting as a win.
    [[nodiscard]] RelaxedVerdict solve_relaxed(const Position& position, Level level,
                                               int goal) const;

    // For tests and benchmarks: the number of lines of `depth` packed moves, with any run and any
    // pass.
    [[nodiscard]] Nodes perft(const Position& position, int depth) const;

    Rules rules;
    Limits limits;
    Switches switches;
    bool best_score = false;  // whether to find the most cards that can go up in a lost position
    bool tidy_lines = true;   // not worth its cost for lines that are only replayed
};

}  // namespace canfield
