// What stands in the way in a lost position, found by visiting every board that play can reach.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/solver.h"

namespace canfield {

struct Obstacle {
    bool is_stuck = false;               // no card can move, however the stock is turned
    int reserve_left = 0;                // no line leaves fewer cards in the reserve
    std::vector<std::uint8_t> never_up;  // of each suit, the first card that no line sends up
};

// Nothing, if one of the solver's limits is hit first.
std::optional<Obstacle> obstacle(const Solver& solver, const Position& position,
                                 const Interrupted& interrupted);

}  // namespace canfield
