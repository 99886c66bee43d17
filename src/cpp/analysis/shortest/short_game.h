// The literal game as the searches for short wins see it, with its reductions.
#pragma once

#include "analysis/shortest/lower_bound.h"
#include "literal/literal_game.h"
#include "rules/rules.h"

namespace canfield {

// One switch per technique, for tests and ablations. None may change a proved length.
struct ShortSwitches {
    bool safe_moves = true;
    bool pointer_dominance = true;
    bool estimate = true;
    bool beam = true;
};

class ShortGame : public LiteralGame {
public:
    ShortGame(const Position& position, const Rules& rules, const ShortSwitches& switches)
        : LiteralGame(position, rules), switches_(switches), detours_(deal()) {}

    [[nodiscard]] const ShortSwitches& switches() const { return switches_; }

    [[nodiscard]] Board settled(Board board) const {
        if (switches_.safe_moves) settle(board);
        if (switches_.pointer_dominance) rewind(board);
        return board;
    }

    [[nodiscard]] Board after(Board board, Step step) const {
        play(board, step);
        return settled(board);
    }

    [[nodiscard]] bool is_pointless(const Board& board, Step step) const {
        return switches_.safe_moves && takes_back_safe_card(board, step);
    }

    [[nodiscard]] int estimate(const Board& board) const {
        return switches_.estimate ? detours_.at_least(board) : 0;
    }

    // Extends a route by the steps that a search chose from its end, and the safe moves between.
    [[nodiscard]] Route extended(Route route, const Route& choices) const {
        Board board = start();
        for (const Step step : route) play(board, step);
        const auto make_safe_moves = [&] {
            if (switches_.safe_moves) settle(board, [&](Step step) { route.push_back(step); });
        };
        make_safe_moves();
        for (const Step step : choices) {
            play(board, route.emplace_back(step));
            make_safe_moves();
        }
        return route;
    }

private:
    ShortSwitches switches_;
    Detours detours_;
};

}  // namespace canfield
