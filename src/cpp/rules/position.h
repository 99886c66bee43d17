// Where all 52 cards are.
#pragma once

#include <array>
#include <cstdint>

#include "rules/board.h"
#include "rules/cards.h"

namespace canfield {

// Ring indices, bottom card first.
class Pile {
public:
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int operator[](int place) const { return cards_[place]; }

    // The top card as a set, which is empty if the pile is.
    [[nodiscard]] Cards top() const { return size_ ? card_at(cards_[size_ - 1]) : 0; }

    [[nodiscard]] int place_of(int card) const {
        return static_cast<int>(std::ranges::find(cards_, card) - cards_.begin());
    }

    void push(int card) { cards_[size_++] = static_cast<std::uint8_t>(card); }
    int pop() { return cards_[--size_]; }
    void remove(int place) { std::shift_left(cards_.begin() + place, cards_.begin() + size_--, 1); }

private:
    std::array<std::uint8_t, kMaxTalon> cards_{};
    std::uint8_t size_ = 0;
};

struct Position {
    Board board;
    Pile reserve;
    Pile talon;  // the waste from the bottom, then the stock in the order that it will be turned
    bool is_redealt = false;
    std::array<std::uint8_t, kPackSize> names{};  // each ring index as a card's number in a row
};

}  // namespace canfield
