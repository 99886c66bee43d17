// A literal position, as it crosses the border with Python, and the moves that go back.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/cards.h"
#include "rules/rules.h"

namespace canfield {

// A row is the base rank (0 for aces), the sizes of the reserve, the four columns, the waste and
// the stock, and then all 52 cards: those piles in that order, then the foundations. A card is
// 4 * rank + suit, with suits in the order clubs, diamonds, hearts, spades.
constexpr int kRowHeader = 8;
constexpr int kRowSize = kRowHeader + kPackSize;
using Row = std::span<const std::uint8_t, kRowSize>;

// Ring indices, bottom card first.
class Pile {
public:
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] int operator[](int place) const { return cards_[place]; }
    [[nodiscard]] int top() const { return cards_[size_ - 1]; }
    [[nodiscard]] Cards cards() const { return members_; }
    [[nodiscard]] int find(Cards wanted) const;  // the highest place that holds one, or -1

    void push(int card);
    void pop() { remove(size_ - 1); }
    void remove(int place);
    void move_run(int place, Pile& target);

private:
    std::array<std::uint8_t, kPackSize> cards_{};
    int size_ = 0;
    Cards members_ = 0;
};

bool goes_on(int card, int below, const Rules& rules);

struct Position {
    // Throws std::invalid_argument unless the row is a position that the rules allow.
    Position(Row row, int redeals, const Rules& rules);

    Pile reserve;
    std::array<Pile, kColumns> columns;
    Pile talon;  // the waste from the bottom, then the stock in the order that it will be turned
    int waste_size = 0;
    bool is_redealt = false;
    int redeals_left = 0;  // if the rules limit them
    Cards foundations = 0;
    std::array<std::uint8_t, kPackSize> names{};  // each ring index as a card of the row
};

// A move is 5 * card + target (0 for the foundation, else the column), or kRedeal. The number of
// draws that come before it is kept in the bits from kDrawsShift up.
using MoveCode = std::uint16_t;
using Solution = std::vector<MoveCode>;
constexpr int kTargets = kColumns + 1;
constexpr int kRedeal = kTargets * kPackSize + 1;
constexpr int kDrawsShift = 9;

}  // namespace canfield
