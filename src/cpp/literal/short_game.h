// The literal game as the searches for short wins see it, with its reductions.
//
// If turns count, each draw or redeal is a step of its own, and only the waste's top can be played.
#pragma once

#include <vector>

#include "literal/literal_game.h"
#include "literal/lower_bound.h"
#include "reductions/switches.h"

namespace canfield {

class ShortGame : public LiteralGame {
public:
    ShortGame(const Position& position, const Rules& rules, const Switches& switches,
              bool counts_turns = false)
        : LiteralGame(position, rules, counts_turns),
          switches_(switches),
          counts_turns_(counts_turns),
          lower_bound_(setup()) {}

    [[nodiscard]] const Switches& switches() const { return switches_; }
    [[nodiscard]] bool counts_turns() const { return counts_turns_; }

    // Whether a board needs no more detours than any that turning leads to.
    [[nodiscard]] bool turns_are_free() const {
        return switches_.pointer_dominance && !counts_turns_;
    }

    // The places in the talon that one step can take a card from.
    [[nodiscard]] Places playable(const Board& board) const {
        return counts_turns_ ? last_place(board.waste_size) : reach(board);
    }

    // The steps that don't send a card up.
    [[nodiscard]] StepList detours(const Board& board, Places places) const {
        StepList steps = placements(board, places);
        const bool may_redeal = board.talon && (!rules().passes || board.redeals_left > 0);
        if (counts_turns_ && (stock_size(board) > 0 || may_redeal)) steps.add(kTurn);
        return steps;
    }

    void take(Board& board, Step step) const {
        if (step != kTurn) {
            play(board, step);
        } else if (stock_size(board) > 0) {
            board.turn(count(board.talon), rules());
        } else {
            board.waste_size = 0;
            board.redeals_left -= int{rules().passes.has_value()};
        }
    }

    [[nodiscard]] Board settled(Board board) const {
        if (switches_.safe_moves) settle(board);
        if (turns_are_free()) rewind(board);
        return board;
    }

    [[nodiscard]] Board after(Board board, Step step) const {
        take(board, step);
        return settled(board);
    }

    [[nodiscard]] bool is_pointless(const Board& board, Step step) const {
        return switches_.safe_moves && takes_back_safe_card(board, step);
    }

    [[nodiscard]] int estimate(const Board& board) const {
        return switches_.lower_bound ? lower_bound_.at_least(board) + draws_left(board) : 0;
    }

    // Those that count, of the draws that finish this pass. Every win makes them.
    [[nodiscard]] int draws_left(const Board& board) const {
        return counts_turns_ ? (stock_size(board) + rules().draw - 1) / rules().draw : 0;
    }

    // A route of the literal game as one of this game.
    [[nodiscard]] Route with_turns(const Route& route) const {
        if (!counts_turns_) return route;
        Route whole;
        Board board = start();
        for (const Step step : route) {
            whole.insert(whole.end(), turns(board, step).total(), kTurn);
            play(board, whole.emplace_back(step));
        }
        return whole;
    }

    static Route without_turns(Route route) {
        std::erase(route, kTurn);
        return route;
    }

    // Extends a route by the steps that a search chose from its end, and the safe moves between.
    [[nodiscard]] Route extended(Route route, const Route& choices) const {
        Board board = start();
        for (const Step step : route) take(board, step);
        const auto make_safe_moves = [&] {
            if (switches_.safe_moves) settle(board, [&](Step step) { route.push_back(step); });
        };
        make_safe_moves();
        for (const Step step : choices) {
            take(board, route.emplace_back(step));
            make_safe_moves();
        }
        return route;
    }

private:
    static int stock_size(const Board& board) { return count(board.talon) - board.waste_size; }

    Switches switches_;
    bool counts_turns_;
    LowerBound lower_bound_;
};

}  // namespace canfield
