#include "fair/view.h"

#include "reductions/safe_moves.h"

namespace canfield::fair {
namespace {

int cards_turned(const Position& position, Cards unseen) {
    for (int place = position.board.waste_size; place < position.talon.size(); ++place) {
        if (card_at(position.talon[place]) & unseen) return position.board.waste_size;
    }
    return position.talon.size();
}

}  // namespace

Cards unseen_in(const Position& position) {
    const Board& board = position.board;
    Cards unseen = kAllCards & ~(board.foundations | board.in_columns() | position.reserve.top());
    const int turned = position.is_redealt ? position.talon.size() : board.waste_size;
    for (int place = 0; place < turned; ++place) unseen ^= card_at(position.talon[place]);
    return unseen;
}

FaceDown::FaceDown(const Position& position, Cards unseen) : reserve(position.reserve) {
    if (reserve.size() > 0) reserve.pop();
    const int turned = cards_turned(position, unseen);
    for (int place = position.talon.size(); place-- > turned;) stock.push(position.talon[place]);
}

Remembered::Remembered(FaceDown face_down, Cards unseen) {
    for (Pile FaceDown::* const pile : {&FaceDown::reserve, &FaceDown::stock}) {
        for (int place = 0; place < (face_down.*pile).size(); ++place) {
            const int card = (face_down.*pile)[place];
            (places.*pile).push(card_at(card) & unseen ? kBlank : card);
            cards |= card_at(card) & ~unseen;
        }
    }
}

View::View(const Position& position, const Rules& played_by, Cards hidden)
    : Board(position.board),
      rules(&played_by),
      reserve_top(position.reserve.top()),
      talon_size(position.talon.size()) {
    if (!rules->passes) redeals_left = kMaxTalon;
    talon = 0;
    for (const int turned = cards_turned(position, hidden); seen.size() < turned;) {
        seen.push(position.talon[seen.size()]);
        talon |= seen.top();
    }
    unseen = kAllCards & ~(foundations | in_columns() | talon | reserve_top);
}

Cards View::reachable() const {
    if (hides_stock()) return waste_top();
    if (rules->draw == 1 && redeals_left > 0) return talon;
    Places places = within_reach(rules->draw, waste_size, talon_size, redeals_left > 0);
    Cards cards = 0;
    for (places &= (Places{1} << talon_size) - 1; places; places &= places - 1) {
        cards |= card_at(seen[first_index(places)]);
    }
    return cards;
}

Cards View::safe_moves() const {
    Cards at_hand = uncovered() | reserve_top;
    // With a larger draw, taking one card changes which others can be reached.
    if (rules->draw == 1) at_hand |= rules->passes || hides_stock() ? waste_top() : talon;
    return at_hand & safe_cards(foundations, next_up(foundations), 0, rules->free_base, false);
}

void View::make(Step step) {
    if (step == kTurn) {
        turn(talon_size, *rules);
        return;
    }
    if (card_at(step.card) & talon) {
        const int place = seen.place_of(step.card);
        turn_to(place, talon_size--, *rules);
        seen.remove(place);
    }
    const auto reserve_before = reserve_size;
    play(step, reserve_top);
    if (reserve_size < reserve_before) reserve_top = 0;
}

void View::look(FaceDown& face_down) {
    if (reserve_size > 0 && !reserve_top) reserve_top = card_at(face_down.reserve.pop());
    while (seen.size() < waste_size) {
        seen.push(face_down.stock.pop());
        talon |= seen.top();
    }
    unseen &= ~(reserve_top | talon);
}

Position View::with(const FaceDown& guess) const {
    Position position{static_cast<const Board&>(*this), guess.reserve, seen};
    if (reserve_top) position.reserve.push(first_index(reserve_top));
    for (int place = guess.stock.size(); place-- > 0;) {
        position.talon.push(guess.stock[place]);
        position.board.talon |= position.talon.top();
    }
    if (!rules->passes) position.board.redeals_left = 0;
    return position;
}

}  // namespace canfield::fair
