// The talon cards that turning can bring up when passes are unlimited, kept up move by move.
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
    // With draw 1, which needs no keeping up.
    Reach() = default;

    Reach(const Talon& talon, int size, int draw, int waste_size)
        : turned_up_(talon.at_all(after_redeal(draw))),
          next_in_line_(talon.at_all(after_redeal(draw) << 1 | 1)),
          places_((Places{1} << size) - 1) {
        cards_ = turned_up_ | talon.at_all(within_reach(draw, waste_size, size, false));
    }

    [[nodiscard]] Cards cards() const { return cards_; }

    // Those that whole turns after a redeal don't bring up.
    [[nodiscard]] Cards out_of_step() const { return ~turned_up_; }

    void play(const Talon& talon, int index, bool draws_two) {
        const Cards card = card_at(index);
        const Cards before = talon.before(index);
        const Cards after_those = draws_two ? turned_up_ : ~(turned_up_ | next_in_line_);
        Cards in_step = card & turned_up_ ? turned_up_ : after_those;
        in_step = card & next_in_line_ ? next_in_line_ : in_step;
        turned_up_ = (turned_up_ & before) | (next_in_line_ & ~before);
        next_in_line_ = (next_in_line_ & before) | (after_those & ~before);

        const Places place = talon.first_place_of(index);
        places_ ^= place;
        const Cards waste_top = talon.last_at(places_ & (place - 1));
        cards_ = turned_up_ | waste_top | (in_step & ~before) | talon.last_at(places_);
    }

    // As if the talon had ended with the last of these places.
    void cut_to(const Talon& talon, Places places) {
        places_ &= places;
        cards_ |= talon.last_at(places_);
    }

private:
    Cards cards_ = kAllCards;
    Cards turned_up_ = kAllCards;  // by whole turns after a redeal
    Cards next_in_line_ = 0;       // each one place after one of those, and the first
    Places places_ = 0;            // those that the cards had when the search began
};

}  // namespace canfield
