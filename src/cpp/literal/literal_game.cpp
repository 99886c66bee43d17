#include "literal/literal_game.h"

namespace canfield {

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

Solution LiteralGame::write(const Route& route) const {
    Solution solution;
    solution.reserve(route.size() + count(start().talon));
    const auto add = [&solution](int draws, int move) {
        solution.push_back(static_cast<MoveCode>(move | draws << kDrawsShift));
    };
    Board board = start();
    for (const Step step : route) {
        if (step == kTurn) {
            add(0, kDraw);
            board.turn(count(board.talon), rules());
            continue;
        }
        const Turns needed = turns(board, step);
        if (needed.redeal) add(needed.before_redeal, kRedeal);
        add(needed.draws, kTargets * position_->names[step.card] + step.column + 1);
        play(board, step);
    }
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
