#include "literal/literal_game.h"

namespace canfield {

void run_home(const Board& board, Route& route) {
    static constexpr auto kRankByRank = [] {
        std::array<Step, kPackSize> steps{};
        for (int place = 0; place < kPackSize; ++place) {
            steps[place] = Step::of(ring_index(place / 4, place / 2 % 2, place % 2), Step::kUp);
        }
        return steps;
    }();
    std::size_t size = route.size();
    route.resize(size + kPackSize);
    for (const Step step : kRankByRank) {
        route[size] = step;
        size += ~board.foundations >> step.card & 1;
    }
    route.resize(size);
}

Route LiteralGame::steps(const Board& board) const {
    const StepList up = ups(board, reach(board));
    Route all(up.begin(), up.end());
    for (const Step step : placements(board, reach(board))) all.push_back(step);
    return all;
}

Turns LiteralGame::turns(const Board& board, Step step) const {
    if (!(card_at(step.card) & board.talon)) return {};
    const int place = setup_.talon.place_of(step.card, board.talon);
    return turns_to(place, rules().draw, board.waste_size, count(board.talon));
}

// Only the talon bears on the turns, so no other card is moved.
Solution LiteralGame::write(const Route& route) const {
    Solution solution(2 * route.size());
    std::size_t size = 0;
    Board board = start();
    for (const Step step : route) {
        if (step == kTurn) {
            solution[size++] = kDraw;
            board.turn(count(board.talon), rules());
            continue;
        }
        // Which steps take a talon card can't be guessed, so all are treated alike.
        const bool is_turned_to = card_at(step.card) & board.talon;
        const int place = setup_.talon.place_of(step.card, board.talon);
        const Turns needed = turns_to(place, rules().draw, board.waste_size, count(board.talon));
        solution[size] = static_cast<MoveCode>(kRedeal | needed.before_redeal << kDrawsShift);
        size += is_turned_to & needed.redeal;
        const int move = kTargets * position_->names[step.card] + step.column + 1;
        solution[size++] = static_cast<MoveCode>(move | is_turned_to * needed.draws << kDrawsShift);
        board.waste_size += is_turned_to * (place - board.waste_size);
        board.talon &= ~card_at(step.card);
    }
    solution.resize(size);
    return solution;
}

Position LiteralGame::position(const Board& board) const {
    Position position = *position_;
    position.board = board;
    while (position.reserve.size() > board.reserve_size) position.reserve.pop();
    for (int place = position.talon.size(); place-- > 0;) {
        if (!(card_at(position.talon[place]) & board.talon)) position.talon.remove(place);
    }
    return position;
}

}  // namespace canfield
