// How the foundations build: up in suit from the base rank.
#pragma once

#include <array>

#include "rules/cards.h"

namespace canfield {

// The next and the previous card of the same suit, from the last rank round to the base.
constexpr Cards successors(Cards cards) { return rotate(cards, 24); }
constexpr Cards predecessors(Cards cards) { return rotate(cards, kPackSize - 24); }

// For each card, the cards that must reach its foundation before it.
inline constexpr auto kLowerInSuit = [] {
    std::array<Cards, kPackSize> lower{};
    for (int index = 0; index < kPackSize; ++index) {
        for (Cards card = card_at(index); !(card & kBaseRank);) {
            card = predecessors(card);
            lower[index] |= card;
        }
    }
    return lower;
}();

constexpr Cards ranks_from(int rank) { return kLastRank * (card_at(26 - 2 * rank) / 3); }

// Every card that comes after one of `cards` in its suit.
constexpr Cards higher_in_suit(Cards cards) {
    Cards higher = successors(cards) & ~kBaseRank;
    higher |= successors(higher) & ~kBaseRank;
    // Two ranks up a suit is two kinds back along the ring.
    higher |= higher >> 4 & ranks_from(2);
    higher |= higher >> 8 & ranks_from(4);
    return higher | (higher >> 16 & ranks_from(8));
}

inline constexpr auto kHigherInSuit = [] {
    std::array<Cards, kPackSize> higher{};
    for (int index = 0; index < kPackSize; ++index) higher[index] = higher_in_suit(card_at(index));
    return higher;
}();

// Every card that comes before one of `cards` in its suit.
constexpr Cards lower_in_suit(Cards cards) {
    Cards lower = predecessors(cards & ~kBaseRank);
    lower |= predecessors(lower & ~kBaseRank);
    lower |= (lower & ranks_from(2)) << 4;
    lower |= (lower & ranks_from(4)) << 8;
    return lower | (lower & ranks_from(8)) << 16;
}

// The cards that the foundations take next.
constexpr Cards next_up(Cards foundations) {
    return (successors(foundations) | kBaseRank) & ~foundations;
}

// The cards that could be taken back. Those of the base rank stay up.
constexpr Cards foundation_tops(Cards foundations) {
    const Cards above_base = foundations & ~kBaseRank;
    return above_base & ~predecessors(above_base);
}

}  // namespace canfield
