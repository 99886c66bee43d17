// The talon cards that turning can bring up, kept up move by move.
//
// With unlimited passes, those that need a redeal are within reach too.
//
// Cards are in step if their places are equal modulo the draw. Playing a card brings every later
// one a place forward, and the next turns bring up those that were in step with it:
//
//   draw 3             a b c d e f g h i j k      once e is played    a b c d | f g h i j k
//   after a redeal         c     f     i   k      after a redeal          c       g     j k
//   in step with e       b     e     h     k      in this pass              d       h     k
#pragma once

#include "rules/talon.h"

namespace canfield {

// Each set is right only for the cards that are left.
class Reach {
public:
    // With draw 1 and unlimited passes, which need no keeping up.
    Reach() = default;

    // For a game that works out the cards afresh, and never calls `play`.
    explicit Reach(Cards cards) : cards_(cards) {}

    Reach(const Talon& talon, int size, int draw, int waste_size, bool is_endless)
        : turned_up_(talon.at_all(after_redeal(draw))),
          next_in_line_(talon.at_all(after_redeal(draw) << 1 | 1)),
          places_(first_places(size)) {
        cards_ = talon.at_all(within_reach(draw, waste_size, size, is_endless));
    }

    [[nodiscard]] Cards cards() const { return cards_; }

    // Those that whole turns after a redeal don't bring up.
    [[nodiscard]] Cards out_of_step() const { return ~turned_up_; }

    // `draws_one` and `draws_three` are all cards or none.
    void play(const Talon& talon, int index, Cards draws_one, Cards draws_three, bool is_endless) {
        const Cards card = card_at(index);
        const Cards before = talon.before(index);
        const Cards after_those = draws_one | ((turned_up_ ^ draws_three) & ~next_in_line_);
        Cards in_step = card & turned_up_ ? turned_up_ : after_those;
        in_step = card & next_in_line_ ? next_in_line_ : in_step;
        turned_up_ = (turned_up_ & before) | (next_in_line_ & ~before);
        next_in_line_ = (next_in_line_ & before) | (after_those & ~before);

        const Places place = kBeforeTheFirst / 2 >> count(before);
        places_ ^= place;
        const Cards waste_top = last_at(talon, places_ & -place);
        cards_ = only_if(is_endless, turned_up_) | waste_top | (in_step & ~before) |
                 last_at(talon, places_);
    }

    // As if the talon had had only this many cards.
    void cut_to(const Talon& talon, int size) {
        places_ &= first_places(size);
        cards_ |= last_at(talon, places_);
    }

private:
    // Here the places run down from this one, which is always in a set and holds no card.
    static constexpr Places kBeforeTheFirst = Places{1} << kMaxTalon;

    static constexpr Places first_places(int size) {
        return 2 * kBeforeTheFirst - (kBeforeTheFirst >> size);
    }

    static Cards last_at(const Talon& talon, Places places) {
        return talon.from_end(first_index(places));
    }

    Cards cards_ = kAllCards;
    Cards turned_up_ = kAllCards;      // by whole turns after a redeal
    Cards next_in_line_ = 0;           // each one place after one of those, and the first
    Places places_ = first_places(0);  // those that the cards had when the search began
};

}  // namespace canfield
