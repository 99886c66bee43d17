#include "fair/view.h"

#include <algorithm>
#include <utility>

#include "packed/state.h"
#include "reductions/pointer_dominance.h"
#include "reductions/safe_moves.h"

namespace canfield::fair {
namespace {

// Each ring index as a card of a row whose base rank is the ace.
constexpr auto kNames = [] {
    std::array<std::uint8_t, kPackSize> names{};
    for (int name = 0; name < kPackSize; ++name) {
        const int suit = name % 4;
        names[ring_index(name / 4, suit == 1 || suit == 2 ? 1 : 0, suit / 2)] =
            static_cast<std::uint8_t>(name);
    }
    return names;
}();

int cards_turned(const Position& position) {
    return position.is_redealt ? position.talon.size() : position.waste_size;
}

}  // namespace

FaceDown::FaceDown(const Position& position) : reserve(position.reserve) {
    if (!reserve.empty()) reserve.pop();
    for (int place = position.talon.size(); place-- > cards_turned(position);) {
        stock.push(position.talon[place]);
    }
}

View::View(const Position& position, const Rules& played_by)
    : rules(&played_by),
      foundations(position.foundations),
      reserve_size(position.reserve.size()),
      talon_size(position.talon.size()),
      talon_seen(cards_turned(position)),
      waste_size(position.waste_size),
      redeals_left(played_by.passes ? position.redeals_left : kMaxStock) {
    if (reserve_size > 0) reserve_top = static_cast<std::uint8_t>(position.reserve.top());
    roots.fill(kNoCard);
    tops.fill(kNoCard);
    for (int column = 0; column < kColumns; ++column) {
        for (int place = 0; place < position.columns[column].size(); ++place) {
            const auto card = static_cast<std::uint8_t>(position.columns[column][place]);
            put(column, card, card, card_at(card));
        }
    }
    for (int place = 0; place < talon_seen; ++place) {
        talon[place] = static_cast<std::uint8_t>(position.talon[place]);
        talon_cards |= card_at(talon[place]);
    }
    unseen = kAllCards & ~(foundations | in_columns() | talon_cards | reserve_card());
}

Cards View::reachable() const {
    Places places = last_place(waste_size);
    if (!hides_stock()) {
        if (rules->draw == 1 && redeals_left > 0) return talon_cards;
        places = kTurnedUp[rules->draw][waste_size] | last_place(talon_size) |
                 only_if(redeals_left > 0, kTurnedUp[rules->draw][0]);
    }
    Cards cards = 0;
    for (places &= card_at(talon_seen) - 1; places; places &= places - 1) {
        cards |= card_at(talon[first_index(places)]);
    }
    return cards;
}

Cards View::safe_moves() const {
    Cards at_hand = top_cards() | reserve_card();
    // With a larger draw, taking one card changes which others can be reached.
    if (rules->draw == 1 && !rules->passes && !hides_stock()) {
        at_hand |= talon_cards;
    } else if (rules->draw == 1 && waste_size > 0) {
        at_hand |= card_at(talon[waste_size - 1]);
    }
    const Cards next = next_up(foundations);
    return at_hand & (rules->free_base ? safe_cards<Variant<true, false>>(foundations, next)
                                       : safe_cards<Variant<false, false>>(foundations, next));
}

void View::play(Step step, Solution* record) {
    if (step.is_turn()) {
        turn_to(std::min(waste_size + rules->draw, talon_size), record);
        return;
    }

    const Cards card = card_at(step.card);
    Cards run = card;
    std::uint8_t last = step.card;
    if (card & talon_cards) {
        take_from_talon(step.card, record);
    } else if (step.card == reserve_top) {
        take_from_reserve();
    } else if (card & foundations) {
        foundations ^= card;
    } else {
        int column = 0;
        while (!(columns[column] & card)) ++column;
        last = tops[column];
        run = take_from_column(column, step.card);
    }
    if (step.target == 0) {
        foundations |= card;
    } else {
        put(step.target - 1, step.card, last, run);
    }
    if (record) record->push_back(static_cast<MoveCode>(kTargets * step.card + step.target));
}

void View::look(FaceDown& face_down) {
    const auto turn_up = [this](Pile& pile) {
        const auto card = static_cast<std::uint8_t>(pile.top());
        pile.pop();
        unseen ^= card_at(card);
        return card;
    };
    if (reserve_size > 0 && reserve_top == kNoCard) reserve_top = turn_up(face_down.reserve);
    for (; talon_seen < waste_size; ++talon_seen) {
        talon[talon_seen] = turn_up(face_down.stock);
        talon_cards |= card_at(talon[talon_seen]);
    }
}

Position View::with(const FaceDown& guess) const {
    std::array<std::uint8_t, kRowSize> row{};
    int end = kRowHeader;
    const auto add = [&](int card) { row[end++] = kNames[card]; };
    for (int place = 0; place < guess.reserve.size(); ++place) add(guess.reserve[place]);
    if (reserve_top != kNoCard) add(reserve_top);
    row[1] = static_cast<std::uint8_t>(reserve_size);
    for (int column = 0; column < kColumns; ++column) {
        row[2 + column] = static_cast<std::uint8_t>(count(columns[column]));
        int place = end += row[2 + column];
        for (std::uint8_t card = tops[column]; card != kNoCard; card = below[card]) {
            row[--place] = kNames[card];
        }
    }
    for (int place = 0; place < talon_seen; ++place) add(talon[place]);
    for (int place = guess.stock.size(); place-- > 0;) add(guess.stock[place]);
    row[6] = static_cast<std::uint8_t>(waste_size);
    row[7] = static_cast<std::uint8_t>(talon_size - waste_size);
    for (Cards rest = foundations; rest; rest &= rest - 1) add(first_index(rest));
    return {Row(row), rules->passes ? *rules->passes - 1 - redeals_left : 0, *rules};
}

void View::turn_to(int size, Solution* record) {
    const int draws = (size - waste_size + rules->draw - 1) / rules->draw;
    if (record) record->insert(record->end(), draws, kDraw);
    waste_size = size;
}

void View::take_from_talon(std::uint8_t card, Solution* record) {
    int place = 0;
    while (talon[place] != card) ++place;
    if (!((kTurnedUp[rules->draw][waste_size] | last_place(talon_size)) >> place & 1)) {
        turn_to(talon_size, record);
        if (record) record->push_back(kRedeal);
        if (rules->passes) --redeals_left;
        waste_size = 0;
    }
    if (record) turn_to(place + 1, record);
    std::shift_left(talon.begin() + place, talon.begin() + talon_seen, 1);
    talon_cards ^= card_at(card);
    waste_size = place;
    --talon_size;
    --talon_seen;
}

std::uint8_t View::take_from_reserve() {
    --reserve_size;
    return std::exchange(reserve_top, kNoCard);
}

Cards View::take_from_column(int column, int card) {
    Cards run = card_at(card);
    for (int above = tops[column]; above != card; above = below[above]) run |= card_at(above);
    columns[column] ^= run;
    tops[column] = below[card];
    if (!columns[column]) {
        roots[column] = kNoCard;
        if (reserve_size > 0) {
            const std::uint8_t filler = take_from_reserve();
            put(column, filler, filler, card_at(filler));
        }
    }
    return run;
}

void View::put(int column, std::uint8_t first, std::uint8_t last, Cards run) {
    if (!columns[column]) roots[column] = first;
    below[first] = std::exchange(tops[column], last);
    columns[column] |= run;
}

}  // namespace canfield::fair
