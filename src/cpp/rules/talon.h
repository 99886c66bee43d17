// The order of the talon. It never changes, so the set of cards that are left says where each is.
#pragma once

#include <array>
#include <bit>

#include "rules/cards.h"
#include "rules/position.h"
#include "rules/turning.h"

namespace canfield {

class Talon {
public:
    explicit Talon(const Pile& talon) {
        const int size = talon.size();
        Cards so_far = 0;
        for (int place = 0; place < size; ++place) {
            const int index = talon[place];
            before_[index] = so_far;
            backwards_[kMaxTalon - 1 - place] = card_at(index);
            first_[place + 1] = so_far |= card_at(index);
        }
        for (int place = size; place < kMaxTalon; ++place) first_[place + 1] = so_far;
    }

    // The first `size` cards of the sequence as it stood when the search began.
    [[nodiscard]] Cards first(int size) const { return first_[size]; }

    // The sequence as far as the last of `places`.
    [[nodiscard]] Cards as_far_as(Places places) const { return first_[std::bit_width(places)]; }

    [[nodiscard]] Cards at(int place) const { return backwards_[kMaxTalon - 1 - place]; }

    [[nodiscard]] Cards at_all(Places places) const {
        Cards cards = 0;
        for (places &= (Places{1} << kMaxTalon) - 1; places; places &= places - 1) {
            cards |= at(first_index(places));
        }
        return cards;
    }

    // Counting back from the last place that any talon has. Before the first there is no card.
    [[nodiscard]] Cards from_end(int places) const { return backwards_[places]; }

    [[nodiscard]] Cards before(int index) const { return before_[index]; }

    // The sequence as far as the first of `cards`, or the whole pack if there is none.
    [[nodiscard]] Cards up_to_first(Cards cards) const {
        Cards so_far = kAllCards;
        for (; cards; cards &= cards - 1) so_far &= before_[first_index(cards)] | first_of(cards);
        return so_far;
    }

    // How many of `left` come before the card at `index`.
    [[nodiscard]] int place_of(int index, Cards left) const { return count(left & before_[index]); }

    // Those of `wanted` that lie at one of `places`.
    [[nodiscard]] Cards cards_at(Places places, Cards left, Cards wanted) const {
        Cards found = 0;
        for (Cards rest = wanted & left; rest; rest &= rest - 1) {
            const int index = first_index(rest);
            found |= (places >> place_of(index, left) & 1) << index;
        }
        return found;
    }

private:
    std::array<Cards, kMaxTalon + 1> first_{};
    std::array<Cards, kMaxTalon + 1> backwards_{};
    std::array<Cards, kPackSize> before_{};
};

}  // namespace canfield
