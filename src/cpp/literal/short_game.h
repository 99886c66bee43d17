// The literal game as the searches for short wins see it, with its reductions.
#pragma once

#include "literal/literal_game.h"
#include "literal/lower_bound.h"
#include "reductions/switches.h"

namespace canfield {

class ShortGame : public LiteralGame {
public:
    ShortGame(const Position& position, const Rules& rules, const Switches& switches)
        : LiteralGame(position, rules), switches_(switches), lower_bound_(setup()) {}

    [[nodiscard]] const Switches& switches() const { return switches_; }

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
        return switches_.lower_bound ? lower_bound_.at_least(board) : 0;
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
    Switches switches_;
    LowerBound lower_bound_;
};

}  // namespace canfield
