// What a state is looked up by.
#pragma once

#include <bit>
#include <cstdint>

#include "packed/links.h"
#include "packed/state.h"
#include "support/zobrist.h"

namespace canfield {

// A state without its pointer or its reach, in two bits a card.
class Key {
public:
    // With the columns as a set:
    //
    //                     in the columns   marked
    //   talon or reserve        0            0
    //   foundation              0            1
    //   on another card         1            0
    //   root or anonymous       1            1
    //
    // The last line is never ambiguous. Only a relaxation has anonymous cards. There no free card
    // is a root while the reserve lasts, and after that the roots follow from the columns and are
    // left out.
    Key(const State& state, Cards marked_in_columns)
        : first_(state.columns), second_(state.foundations | marked_in_columns) {}

    // With the real columns, none of whose cards may be anonymous. A straight card has its first
    // bit set, a crossed one its second, and a root both. That leaves no code for a card that is
    // up, so the foundations are counted in the bits beyond the pack.
    explicit Key(const LinkedState& state) {
        const Cards crossed = attached(state) & state.crossed;
        first_ = (state.columns ^ crossed) | heights(state.foundations & kColours[0]);
        second_ = state.roots | crossed | heights(state.foundations & kColours[1]);
    }

    [[nodiscard]] std::uint32_t hash(std::uint64_t more = 0) const {
        return zobrist(first_ ^ more, second_);
    }

    bool operator==(const Key&) const = default;

private:
    // Of the two foundations of one colour.
    static Cards heights(Cards cards) {
        return static_cast<Cards>(count(cards & kLowTwins) + 16 * count(cards)) << kPackSize;
    }

    Cards first_;
    Cards second_;
};

// A key with a further set of cards.
struct WideKey {
    [[nodiscard]] std::uint32_t hash() const {
        // The set goes with the rest of the key, so it is scattered before the two are mixed.
        return key.hash(std::rotl(more * 0x9E37'79B9'7F4A'7C15, 29));
    }

    bool operator==(const WideKey&) const = default;

    Key key;
    Cards more;
};

}  // namespace canfield
