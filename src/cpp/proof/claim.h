// A state as a certificate has it, whatever its game.
#pragma once

#include <cstdint>

#include "packed/links.h"
#include "support/zobrist.h"

namespace canfield {

// All that a certificate says of a state, but for the cards within reach.
struct Placement {
    [[nodiscard]] std::uint32_t hash() const {
        return zobrist(columns ^ on_high * 0x9E37'79B9'7F4A'7C15, foundations | roots);
    }
    bool operator==(const Placement&) const = default;

    // The rest of these are for real columns.
    [[nodiscard]] Cards under(Cards cards) const {
        return (parents(kinds_with_any(cards & ~(roots | on_high))) & kLowTwins) |
               (parents(kinds_with_any(cards & on_high)) & ~kLowTwins);
    }

    [[nodiscard]] Cards tops() const { return columns & ~under(columns); }
    [[nodiscard]] Cards column_of(Cards top) const { return top ? top | column_of(under(top)) : 0; }

    // With the twins of these kinds in each other's places.
    [[nodiscard]] Placement exchanged(Cards kinds) const {
        const Cards attached = swapped(columns & ~roots, kinds);
        return {foundations, swapped(columns, kinds), swapped(roots, kinds),
                swapped(on_high, kinds) ^ (children(kinds) & attached)};
    }

    Cards foundations = 0;
    Cards columns = 0;
    Cards roots = 0;    // among real columns, or while the reserve lasts
    Cards on_high = 0;  // among real columns, the cards that lie on a high twin
};

// A state that the proof must show to be lost.
struct Claim {
    using Key = Claim;

    [[nodiscard]] const Key& key() const { return *this; }
    [[nodiscard]] std::uint32_t hash() const { return zobrist(cards.hash(), within_reach); }
    bool operator==(const Claim&) const = default;

    Placement cards;
    Cards within_reach = 0;  // without using up a redeal
};

}  // namespace canfield
