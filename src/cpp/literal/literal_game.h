// The literal game, in which every hop is a move. Lengths are counted here, not in packed states.
//
// Only the turns of the stock are left out: a step may take any card that turning can bring up, at
// the first chance. That costs no card move, and leaves the most redeals.
#pragma once

#include <array>

#include "literal/solution.h"
#include "reductions/safe_moves.h"
#include "rules/setup.h"

namespace canfield {

// The steps from one board: at most four up, two on to each column, and the rest into one space.
class StepList {
public:
    void add(Step step) { steps_[size_++] = step; }

    void add(Cards cards, int column) {
        for (; cards; cards &= cards - 1) add(Step::of(first_index(cards), column));
    }

    [[nodiscard]] const Step* begin() const { return steps_.data(); }
    [[nodiscard]] const Step* end() const { return steps_.data() + size_; }

private:
    std::array<Step, kPackSize + 3 * kColumns> steps_;
    int size_ = 0;
};

// Ends a route that has led to a board that is home.
void run_home(const Board& board, Route& route);

class LiteralGame {
public:
    // `position` must outlive this. If turns count, no talon card is safe to turn to.
    LiteralGame(const Position& position, const Rules& rules, bool counts_turns = false)
        : position_(&position),
          setup_(position, rules),
          free_(only_if(rules.draw == 1 && !rules.passes && !counts_turns, kAllCards)) {}

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const Rules& rules() const { return setup_.rules; }
    [[nodiscard]] const Board& start() const { return setup_.start; }

    // The places in the talon that turning can bring up.
    [[nodiscard]] Places reach(const Board& board) const { return reach(board, board.waste_size); }

    [[nodiscard]] Places reach(const Board& board, int waste_size) const {
        const bool may_redeal = !rules().passes || board.redeals_left > 0;
        return within_reach(rules().draw, waste_size, count(board.talon), may_redeal);
    }

    // The steps up, of which those from the talon must be at `places`.
    [[nodiscard]] StepList ups(const Board& board, Places places) const {
        const Cards next = next_up(board.foundations);
        StepList steps;
        steps.add(next & (board.uncovered() | at_hand(board, places, next)), Step::kUp);
        return steps;
    }

    // The steps to columns: first of new cards, then of those in columns, then take-backs. Only
    // one space is offered, and not to a whole column.
    [[nodiscard]] StepList placements(const Board& board, Places places) const {
        std::array<Cards, kColumns> fits{};
        for (int column = 0; column < kColumns; ++column) {
            if (board.tops[column] || column == first_space(board.columns)) {
                fits[column] = board.fits(column, rules());
            }
        }
        const Cards wanted = fits[0] | fits[1] | fits[2] | fits[3];
        const Cards entering = at_hand(board, places, wanted);
        StepList steps;
        for (const Cards cards : {entering, board.movable(rules()), take_backs(board)}) {
            if (!(cards & wanted)) continue;
            for (int column = 0; column < kColumns; ++column) {
                steps.add(cards & fits[column], column);
            }
        }
        return steps;
    }

    // Every step, those up first.
    [[nodiscard]] Route steps(const Board& board) const;

    [[nodiscard]] bool allows(const Board& board, Step step) const {
        const Cards card = card_at(step.card);
        const bool turns_up = reach(board) >> setup_.talon.place_of(step.card, board.talon) & 1;
        const Cards entering = setup_.reserve_top(board) | only_if(turns_up, board.talon);
        if (step.is_up()) return card & next_up(board.foundations) & (entering | board.uncovered());
        return card & board.fits(step.column, rules()) &
               (entering | board.movable(rules()) | take_backs(board));
    }

    void play(Board& board, Step step) const {
        if (card_at(step.card) & board.talon) {
            board.turn_to(setup_.talon.place_of(step.card, board.talon), count(board.talon),
                          rules());
        }
        board.play(step, setup_.reserve_top(board));
    }

    [[nodiscard]] bool is_home(const Board& board) const {
        if (board.reserve_size > 0) return false;
        const bool may_turn_at_will = !rules().passes || board.redeals_left >= count(board.talon);
        const Cards in_turn = only_if(rules().draw > 1 || !may_turn_at_will, board.talon);
        return canfield::is_home(0, in_turn, board.in_columns(), board.roots);
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(Board& board, Record record) const {
        for (;;) {
            const Cards next = next_up(board.foundations);
            const Cards exposed =
                board.uncovered() | setup_.reserve_top(board) | (board.talon & free_);
            if (!(next & exposed)) return;
            const Cards forced = safe(board.foundations, next) & exposed;
            if (!forced) return;
            const Step step = Step::of(first_index(forced), Step::kUp);
            record(step);
            play(board, step);
        }
    }

    void settle(Board& board) const {
        settle(board, [](Step) {});
    }

    // Whether a step takes back a card that `settle` would put straight up again.
    [[nodiscard]] bool takes_back_safe_card(const Board& board, Step step) const {
        const Cards card = card_at(step.card) & board.foundations;
        return card && (card & safe(board.foundations ^ card, next_up(board.foundations ^ card)));
    }

    // With unlimited passes, a waste that reaches nothing more than an empty one counts as empty.
    void rewind(Board& board) const {
        if (rules().passes) return;
        if (is_as_after_redeal(rules().draw, board.waste_size) ||
            board.waste_size == count(board.talon)) {
            board.waste_size = 0;
        }
    }

    // Whether this board could have come from one with another waste, just by turning the stock.
    [[nodiscard]] bool turns_lead_to(const Board& board, int from_waste_size) const {
        if (board.waste_size == 0) return !rules().passes;
        return !needs_redeal(board.waste_size - 1, rules().draw, from_waste_size,
                             count(board.talon));
    }

    [[nodiscard]] Turns turns(const Board& board, Step step) const;

    // The real moves of a route from the start.
    [[nodiscard]] Solution write(const Route& route) const;

    [[nodiscard]] Position position(const Board& board) const;

private:
    // The reserve's top, and those of `wanted` that lie at `places` in the talon.
    [[nodiscard]] Cards at_hand(const Board& board, Places places, Cards wanted) const {
        return setup_.reserve_top(board) | setup_.talon.cards_at(places, board.talon, wanted);
    }

    [[nodiscard]] Cards take_backs(const Board& board) const {
        return only_if(rules().take_back, foundation_tops(board.foundations));
    }

    // Those of `next` that can go up without making any win longer.
    [[nodiscard]] Cards safe(Cards foundations, Cards next) const {
        return safe_cards(foundations, next, 0, rules().free_base, rules().take_back);
    }

    const Position* position_;
    Setup setup_;
    Cards free_;  // talon cards that can be taken without losing any other
};

}  // namespace canfield
