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

    // The moves until one of `unseen` shows, of a player who knows the place of every other card.
    [[nodiscard]] Result hint(const Position& position, Cards unseen,
                              const Interrupted& interrupted) const;

    Rules rules;
    bool strong = false;
    std::uint64_t seed = 0;
    Limits limits;  // only those on memory count
};

struct Grader {
    // How many quick games are won, with the seeds from 0.
    [[nodiscard]] int wins(const Position& position, const Interrupted& interrupted) const;

    Rules rules;
    int games = 0;
};

}  // namespace canfield
