#include "literal/played_game.h"

namespace canfield {

PlayedGame::PlayedGame(const Position& start, int redeals, const Rules& rules)
    : position_(start), redeals_(redeals), rules_(rules) {
    for (std::uint8_t card = 0; card < kPackSize; ++card) ring_indices_[start.names[card]] = card;
}

bool PlayedGame::allows(int move) const {
    const Board& board = position_.board;
    const bool has_stock = board.waste_size < position_.talon.size();
    if (move == kDraw) return has_stock;
    if (move == kRedeal) {
        return !has_stock && board.waste_size > 0 && (!rules_.passes || board.redeals_left > 0);
    }
    const Step step = step_of(move);
    const Cards card = card_at(step.card);
    const Cards at_hand = position_.reserve.top() | waste_top();
    if (step.is_up()) return card & next_up(board.foundations) & (at_hand | board.uncovered());

    // No search moves a whole column to a space, but a person may.
    const bool takes_columns = !board.columns[step.column] && !rules_.spaces_from_waste;
    const Cards fits =
        board.fits(step.column, rules_) | only_if(takes_columns, may_fill_space(rules_.free_base));
    const Cards take_backs = only_if(rules_.take_back, foundation_tops(board.foundations));
    return card & fits & (at_hand | board.movable(rules_) | take_backs);
}

Solution PlayedGame::legal_moves() const {
    Solution moves;
    for (int move = 0; move <= kRedeal; ++move) {
        if (allows(move)) moves.push_back(static_cast<MoveCode>(move));
    }
    return moves;
}

bool PlayedGame::play(int move) {
    if (!allows(move)) return false;
    Board& board = position_.board;
    if (move == kDraw) {
        board.turn(position_.talon.size(), rules_);
    } else if (move == kRedeal) {
        board.waste_size = 0;
        if (rules_.passes) --board.redeals_left;
        position_.is_redealt = true;
        ++redeals_;
    } else {
        const Step step = step_of(move);
        if (card_at(step.card) & board.talon) position_.talon.remove(--board.waste_size);
        board.play(step, position_.reserve.top());
        if (board.reserve_size < position_.reserve.size()) position_.reserve.pop();
    }
    return true;
}

Step PlayedGame::step_of(int move) const {
    return Step::of(ring_indices_[move / kTargets], move % kTargets - 1);
}

Cards PlayedGame::waste_top() const {
    const int size = position_.board.waste_size;
    return size ? card_at(position_.talon[size - 1]) : 0;
}

}  // namespace canfield
