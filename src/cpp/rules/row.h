// A position as 60 bytes, which is how the core is given one.
//
// A row is the base rank (0 for aces), the sizes of the reserve, the four columns, the waste and
// the stock, and then all 52 cards: those piles in that order, then the foundations. A card is
// 4 * rank + suit, with suits in the order clubs, diamonds, hearts, spades.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "rules/position.h"
#include "rules/rules.h"

namespace canfield {

constexpr int kRowHeader = 8;
constexpr int kRowSize = kRowHeader + kPackSize;
using Row = std::array<std::uint8_t, kRowSize>;

// A deal: the card on its foundation, the reserve, the columns, then the stock.
using Pack = std::array<std::uint8_t, kPackSize>;

constexpr std::string_view kRankNames = "A23456789TJQK";
constexpr std::string_view kSuitNames = "CDHS";

inline std::string card_name(int card) { return {kRankNames[card / 4], kSuitNames[card % 4]}; }

// Throws std::invalid_argument unless the row is a position that the rules allow.
Position read_row(std::span<const std::uint8_t> row, int redeals, const Rules& rules);

Row row_of_deal(const Pack& pack);

}  // namespace canfield
