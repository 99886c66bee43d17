// The core's front door: decide one position.
#pragma once

#include <cstdint>
#include <functional>

#include "budget.h"
#include "position.h"
#include "rules.h"

namespace canfield {

struct Result {
    Verdict verdict = Verdict::kUnknown;
    Nodes nodes = 0;
    Solution solution;
};

// Holds settings only, so threads may share one, and no position affects the next.
struct Solver {
    // Gives up, with an unknown verdict, soon after `interrupted` returns true.
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const std::function<bool()>& interrupted) const;

    // For tests: the verdict of the relaxation that keeps `ordered` stock cards in order.
    [[nodiscard]] Verdict solve_relaxed(const Position& position, int ordered) const;

    // For benchmarks: the number of lines of `depth` packed moves.
    [[nodiscard]] Nodes perft(const Position& position, int depth) const;

    Rules rules;
    Limits limits;
    Switches switches;
};

}  // namespace canfield
