#include "analysis/obstacle.h"

#include <algorithm>

#include "literal/board_set.h"
#include "literal/short_game.h"

namespace canfield {
namespace {

// Safe moves never leave the reserve larger or a foundation lower, so they hide nothing here.
Obstacle explore(const ShortGame& game, const Position& position, Budget& budget) {
    BoardSet seen(budget);
    std::vector<Board> unexplored{game.settled(game.start())};
    Obstacle found{game.steps(game.start()).empty(), kMaxReserve, {}};
    Cards ever_up = 0;
    while (!unexplored.empty()) {
        const Board board = unexplored.back();
        unexplored.pop_back();
        found.reserve_left = std::min<int>(found.reserve_left, board.reserve_size);
        ever_up |= board.foundations;
        for (const Step step : game.steps(board)) {
            budget.spend_node();
            const Board next = game.after(board, step);
            if (seen.insert(next)) unexplored.push_back(next);
        }
    }
    for (Cards rest = next_up(ever_up); rest; rest &= rest - 1) {
        found.never_up.push_back(position.names[first_index(rest)]);
    }
    return found;
}

}  // namespace

std::optional<Obstacle> obstacle(const Solver& solver, const Position& position,
                                 const Interrupted& interrupted) {
    const ShortGame game(position, solver.rules, solver.switches);
    Budget budget(solver.limits, interrupted);
    std::optional<Obstacle> found;
    within_limits([&] { found = explore(game, position, budget); });
    return found;
}

}  // namespace canfield
