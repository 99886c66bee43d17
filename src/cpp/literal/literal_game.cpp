#include "literal/literal_game.h"

namespace canfield {
namespace {

int draws_for(int cards, const Rules& rules) { return (cards + rules.draw - 1) / rules.draw; }

MoveCode code_of(int move, int draws) { return static_cast<MoveCode>(move | draws << kDrawsShift); }

}  // namespace

LiteralGame::LiteralGame(const Position& position, const Rules& rules)
    : position_(position),
      deal_(position, rules),
      free_(only_if(rules.draw == 1 && !rules.passes, kAllCards)) {
    for (int place = rules.draw - 1; place < kMaxStock; place += rules.draw) {
        every_turn_ |= Places{1} << place;
    }
    for (int column = 0; column < kColumns; ++column) {
        const Pile& pile = position.columns[column];
        start_.columns[column] = pile.cards();
        if (!pile.empty()) start_.tops[column] = card_at(pile.top());
        for (int place = 1; place < pile.size(); ++place) {
            start_.on_high |= only_if(pile[place - 1] % 2 != 0, card_at(pile[place]));
        }
    }
    start_.roots = deal_.start.roots;
    start_.foundations = position.foundations;
    start_.talon = position.talon.cards();
    start_.reserve_size = static_cast<std::uint8_t>(position.reserve.size());
    start_.waste_size = static_cast<std::uint8_t>(position.waste_size);
    start_.redeals_left = position.redeals_left;
}

Route LiteralGame::steps(const Board& board) const {
    Steps up;
    up.add(risers(board, reach(board)), Step::kUp);
    Route all(up.begin(), up.end());
    for (const Step step : placements(board, reach(board))) all.push_back(step);
    return all;
}

int LiteralGame::turns(const Board& board, Step step) const {
    if (!(card_at(step.card) & board.talon)) return 0;
    const int place = deal_.stock.place_of(step.card, board.talon);
    if (!needs_redeal(board, place)) return draws_for(place + 1 - board.waste_size, deal_.rules);
    return draws_for(count(board.talon) - board.waste_size, deal_.rules) + 1 +
           draws_for(place + 1, deal_.rules);
}

Solution LiteralGame::write(const Route& route) const {
    Solution solution;
    solution.reserve(route.size() + count(start_.talon));
    Board board = start_;
    for (const Step step : route) {
        int draws = 0;
        if (card_at(step.card) & board.talon) {
            const int place = deal_.stock.place_of(step.card, board.talon);
            int turned = board.waste_size;
            if (needs_redeal(board, place)) {
                const int rest = draws_for(count(board.talon) - turned, deal_.rules);
                solution.push_back(code_of(kRedeal, rest));
                turned = 0;
            }
            draws = draws_for(place + 1 - turned, deal_.rules);
        }
        solution.push_back(code_of(kTargets * position_.names[step.card] + step.column + 1, draws));
        play(board, step);
    }
    return solution;
}

Route LiteralGame::read(const Solution& solution) const {
    std::array<std::int8_t, kPackSize> indices{};
    for (std::int8_t card = 0; card < kPackSize; ++card) indices[position_.names[card]] = card;
    Route route;
    route.reserve(solution.size());
    for (const MoveCode code : solution) {
        const int move = code % (1 << kDrawsShift);
        if (move == kRedeal) continue;
        route.push_back({indices[move / kTargets], static_cast<std::int8_t>(move % kTargets - 1)});
    }
    return route;
}

Position LiteralGame::position(const Board& board) const {
    Position position = position_;
    while (position.reserve.size() > board.reserve_size) position.reserve.pop();
    for (int place = position.talon.size(); place-- > 0;) {
        if (!(card_at(position.talon[place]) & board.talon)) position.talon.remove(place);
    }
    for (int column = 0; column < kColumns; ++column) {
        Pile upside_down;
        for (int left = count(board.columns[column]); left > 0; --left) {
            upside_down.push(upside_down.empty() ? first_index(board.tops[column])
                                                 : board.under(upside_down.top()));
        }
        Pile& pile = position.columns[column] = {};
        for (int place = upside_down.size(); place-- > 0;) pile.push(upside_down[place]);
    }
    position.waste_size = board.waste_size;
    position.redeals_left = board.redeals_left;
    position.foundations = board.foundations;
    return position;
}

}  // namespace canfield
