// The front doors to the fair players. Like Solver, they hold settings only.
#pragma once

#include <cstdint>

#include "rules/position.h"
#include "solver/result.h"

namespace canfield {

struct FairPlay {
    // One game. A verdict of lost says only that the player didn't win.
    [[nodiscard]] Result solve(const Position& position, bool want_solution,
                               const Interrupted& interrupted) const;

    // The same for a player who knows the place of every face-down card but these.
    [[nodiscard]] Result play(const Position& position, Cards unseen, bool want_solution,
                              const Interrupted& interrupted) const;

    Rules rules;
    bool strong = false;
    std::uint64_t seed = 0;
    MemoryAccount* account = nullptr;
};

struct Grader {
    // How many quick games are won, with the seeds from 0.
    [[nodiscard]] int wins(const Position& position, const Interrupted& interrupted) const;

    Rules rules;
    int games = 0;
};

}  // namespace canfield
