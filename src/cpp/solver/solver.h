// The core's front door: decide one position, and find its best score.
#pragma once

#include <cstdint>
#include <functional>

#include "rules/position.h"
#include "rules/rules.h"
#include "support/budget.h"

namespace canfield {

struct Result {
    Verdict verdict = Verdict::kUnknown;
    std::uint8_t cards = 0;  // on the foundations after the solution
    bool optimal = false;    // whether no line gets more there
    Nodes nodes = 0;
    Solution solution;
};

// Holds settings only, so threads may share one, and no position affects the next.
struct Solver {
    // Gives up soon after `interrupted` returns true, as if a limit had been hit.
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const std::function<bool()>& interrupted) const;

    // For tests: the verdict of one relaxation, with `goal` cards up counting as a win.
    [[nodiscard]] Verdict solve_relaxed(const Position& position, Level level, int goal) const;

    // For benchmarks: the number of lines of `depth` packed moves, with any run and any pass.
    [[nodiscard]] Nodes perft(const Position& position, int depth) const;

    Rules rules;
    Limits limits;
    Switches switches;
    bool best_score = false;  // whether to find the most cards that can go up in a lost position
    bool tidy_lines = true;   // not worth its cost for lines that are only replayed
};

}  // namespace canfield
