// The front doors to the fair players. Like Solver, they hold settings only.
#pragma once

#include <cstdint>
#include <functional>

#include "rules/position.h"
#include "rules/rules.h"
#include "solver/solver.h"

namespace canfield {

struct FairPlay {
    // One game. A verdict of lost says only that the player didn't win.
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const std::function<bool()>& interrupted) const;

    Rules rules;
    bool strong = false;
    std::uint64_t seed = 0;
};

struct Grader {
    // Quick games with the seeds from 0. The result's `nodes` is how many of them were won.
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const std::function<bool()>& interrupted) const;

    Rules rules;
    int games = 0;
};

}  // namespace canfield
