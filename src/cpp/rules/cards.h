// Sets of cards as 52-bit masks.
//
// Ranks count from the base: 0 is the base rank and 12 the last. Two cards of one rank and colour
// are twins, and together a kind. The 26 kinds lie round a ring in building order, two bits each:
//
//   bit   0    2    4        22   24   26   28        48   50
//   kind  12b  11r  10b ...  1r   0b   12r  11b  ...  1b   0r   (then 12b again)
//
// A card goes on the kind before it, its parent, and takes the kind after it, its child. Every
// relation between cards is therefore a rotation, and is worked out for all cards at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace canfield {

using Cards = std::uint64_t;

constexpr int kPackSize = 52;
constexpr int kRanks = 13;
constexpr int kColumns = 4;
constexpr int kMaxReserve = 13;
constexpr int kMaxTalon = 34;  // the waste and the stock together

constexpr Cards kAllCards = (Cards{1} << kPackSize) - 1;
constexpr Cards kLowTwins = 0x5'5555'5555'5555;
constexpr Cards kLastRank = Cards{3} | Cards{3} << 26;
constexpr Cards kBaseRank = kLastRank << 24;

constexpr Cards card_at(int index) { return Cards{1} << index; }
constexpr int first_index(Cards cards) { return std::countr_zero(cards); }
constexpr int last_index(Cards cards) { return 63 - std::countl_zero(cards); }
constexpr Cards first_of(Cards cards) { return cards & -cards; }
constexpr int count(Cards cards) { return std::popcount(cards); }

// `cards` or nothing, without a branch for the processor to guess wrong.
constexpr Cards only_if(bool condition, Cards cards) { return cards & -Cards{condition}; }

constexpr int ring_index(int rank, int colour, int twin) {
    return 2 * (kRanks - 1 - rank + kRanks * ((rank + colour) % 2)) + twin;
}

constexpr Cards rotate(Cards cards, int bits) {
    return (cards << bits | cards >> (kPackSize - bits)) & kAllCards;
}

// These two map twin to twin. Give them whole kinds to get both parents or both children.
constexpr Cards children(Cards cards) { return rotate(cards, 2); }
constexpr Cards parents(Cards cards) { return rotate(cards, kPackSize - 2); }

constexpr int parent_index(int index) { return (index < 2 ? index + kPackSize : index) - 2; }

constexpr Cards kinds_with_any(Cards cards) { return ((cards | cards >> 1) & kLowTwins) * 3; }
constexpr Cards kinds_with_both(Cards cards) { return (cards & cards >> 1 & kLowTwins) * 3; }
constexpr Cards one_of_each_kind(Cards cards) { return cards & ~((cards & kLowTwins) << 1); }

// How many cards of each kind there are, as a number in that kind's two bits.
constexpr Cards tally(Cards cards) { return cards - (cards >> 1 & kLowTwins); }

// The black cards and the red ones.
inline constexpr auto kColours = [] {
    std::array<Cards, 2> colours{};
    for (int colour = 0; colour < 2; ++colour) {
        for (int rank = 0; rank < kRanks; ++rank) {
            colours[colour] |= Cards{3} << ring_index(rank, colour, 0);
        }
    }
    return colours;
}();

}  // namespace canfield
