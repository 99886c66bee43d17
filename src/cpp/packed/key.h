// What a state is looked up by.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "packed/state.h"
#include "support/zobrist.h"

namespace canfield {

// A state without its pointer or its reach, in two bits a card:
//
//                     in the columns   marked
//   talon or reserve        0            0
//   foundation              0            1
//   on another card         1            0
//   root or anonymous       1            1
//
// The last line is never ambiguous. Only a relaxation has anonymous cards. There no free card is a
// root while the reserve lasts, and after that the roots follow from the columns and are left out.
class Key {
public:
    Key(const State& state, Cards marked_in_columns)
        : columns_(state.columns), marked_(state.foundations | marked_in_columns) {}

    [[nodiscard]] std::uint32_t hash(std::uint64_t more = 0) const {
        return zobrist(columns_ ^ more, marked_);
    }

    bool operator==(const Key&) const = default;

private:
    Cards columns_;
    Cards marked_;
};

// A key with further sets of cards.
template <std::size_t Sets>
struct WideKey {
    WideKey(const Key& narrow, const std::array<Cards, Sets>& more) : sets(more), key(narrow) {}

    [[nodiscard]] std::uint32_t hash() const {
        // The sets go with the rest of the key, so they are scattered before the two are mixed.
        std::uint64_t mixed = 0;
        for (const Cards set : sets) mixed = std::rotl((mixed ^ set) * 0x9E37'79B9'7F4A'7C15, 29);
        return key.hash(mixed);
    }

    // Comparing the arrays would call memcmp.
    bool operator==(const WideKey& other) const {
        Cards differing = 0;
        for (std::size_t set = 0; set < Sets; ++set) differing |= sets[set] ^ other.sets[set];
        return !differing && key == other.key;
    }

    std::array<Cards, Sets> sets;
    Key key;
};

inline WideKey<2> widen(const Key& key, const std::array<Cards, 2>& more) { return {key, more}; }

inline WideKey<3> widen(const WideKey<1>& key, const std::array<Cards, 2>& more) {
    return {key.key, {key.sets[0], more[0], more[1]}};
}

}  // namespace canfield
