#include "rules/position.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace canfield {
namespace {

void require(bool condition, const char* fault) {
    if (!condition) throw std::invalid_argument(fault);
}

int ring_index_of(int name, int base) {
    const int suit = name % 4;
    const bool red = suit == 1 || suit == 2;
    return ring_index((name / 4 - base + kRanks) % kRanks, red ? 1 : 0, suit / 2);
}

}  // namespace

bool goes_on(int card, int below, const Rules& rules) {
    const Cards kind = kinds_with_any(card_at(below));
    return card_at(card) & (rules.free_base ? can_go_on<Variant<true, false>>(kind)
                                            : can_go_on<Variant<false, false>>(kind));
}

int Pile::find(Cards wanted) const {
    if (!(wanted & members_)) return -1;
    int place = size_ - 1;
    while (!(card_at(cards_[place]) & wanted)) --place;
    return place;
}

void Pile::push(int card) {
    cards_[size_++] = static_cast<std::uint8_t>(card);
    members_ |= card_at(card);
}

void Pile::remove(int place) {
    members_ ^= card_at(cards_[place]);
    std::shift_left(cards_.begin() + place, cards_.begin() + size_--, 1);
}

void Pile::move_run(int place, Pile& target) {
    for (int moving = place; moving < size_; ++moving) target.push(cards_[moving]);
    members_ &= ~target.members_;
    size_ = place;
}

Position::Position(Row row, int redeals, const Rules& rules)
    : waste_size(row[6]), is_redealt(redeals > 0) {
    const int base = row[0];
    const auto sizes = row.subspan<1, kRowHeader - 1>();
    require(base < kRanks, "no such base rank");
    require(std::accumulate(sizes.begin(), sizes.end(), 0) < kPackSize, "too many cards");
    require(row[1] <= kMaxReserve && row[6] + row[7] <= kMaxStock, "a pile is too large");
    if (rules.passes) {
        require(redeals >= 0 && redeals < *rules.passes, "too many redeals");
        redeals_left = *rules.passes - 1 - redeals;
    }

    Cards seen = 0;
    int offset = kRowHeader;
    const auto next_card = [&] {
        const std::uint8_t name = row[offset++];
        require(name < kPackSize, "no such card");
        const int card = ring_index_of(name, base);
        require(!(seen & card_at(card)), "a card is doubled");
        seen |= card_at(card);
        names[card] = name;
        return card;
    };
    const auto fill = [&](Pile& pile, int size) {
        while (pile.size() < size) pile.push(next_card());
    };
    fill(reserve, row[1]);
    for (int column = 0; column < kColumns; ++column) fill(columns[column], row[2 + column]);
    fill(talon, row[6] + row[7]);
    while (offset < kRowSize) foundations |= card_at(next_card());

    require(!(predecessors(foundations & ~kBaseRank) & ~foundations), "a foundation has a gap");
    for (const Pile& column : columns) {
        require(reserve.empty() || !column.empty(), "a column is empty beside a reserve");
        for (int place = 1; place < column.size(); ++place) {
            require(goes_on(column[place], column[place - 1], rules), "a column is not a run");
        }
    }
}

}  // namespace canfield
