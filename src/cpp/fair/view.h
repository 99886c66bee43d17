// What a fair player knows: the board, and the order of the cards that it has seen.
//
// A position splits into a View and a FaceDown. Players are given only the first, so they can't
// peek. Cards cross from one to the other in `View::look`, as the game turns them up.
#pragma once

#include "rules/board.h"
#include "rules/position.h"

namespace canfield::fair {

// The reserve below its top, and the stock until there has been a redeal.
Cards unseen_in(const Position& position);

// The unseen cards in their real order, or in a guessed one. Each pile is turned up from its top.
struct FaceDown {
    FaceDown() = default;
    FaceDown(const Position& position, Cards unseen);

    Pile reserve;
    Pile stock;
};

// The face-down cards whose places are known all the same, as from an earlier try at the deal.
struct Remembered {
    static constexpr int kBlank = kPackSize;

    Remembered(FaceDown face_down, Cards unseen);

    FaceDown places;  // blank where the card is not known
    Cards cards = 0;
};

// Its `talon` holds only the cards that have been seen. With no limit, `redeals_left` stays large.
struct View : Board {
    // The waste has been seen, and so has the stock if none of it is `hidden`. `played_by` must
    // outlive this.
    View(const Position& position, const Rules& played_by, Cards hidden);

    // The unseen cards whose places have to be guessed.
    [[nodiscard]] Cards in_doubt() const {
        return remembered ? unseen & ~remembered->cards : unseen;
    }

    [[nodiscard]] bool hides_stock() const { return seen.size() < talon_size; }
    [[nodiscard]] Cards fitting(Cards cards) const { return canfield::fitting(cards, *rules); }

    // None if it has yet to be looked at.
    [[nodiscard]] Cards waste_top() const {
        return waste_size > 0 && waste_size <= seen.size() ? card_at(seen[waste_size - 1]) : 0;
    }

    // The talon's cards that can be brought up without turning an unseen one.
    [[nodiscard]] Cards reachable() const;

    // The cards that can go up at once and will never be missed.
    [[nodiscard]] Cards safe_moves() const;

    // Whether the last step has turned up a card that has yet to be looked at.
    [[nodiscard]] bool awaits_card() const {
        return (reserve_size > 0 && !reserve_top) || seen.size() < waste_size;
    }

    // The step must be legal.
    void make(Step step);

    void look(FaceDown& face_down);

    // The whole position, if the unseen cards lie as guessed. Its cards have no names.
    [[nodiscard]] Position with(const FaceDown& guess) const;

    const Rules* rules;
    const Remembered* remembered = nullptr;
    Cards unseen = 0;  // as a set, which anyone can work out
    Cards reserve_top = 0;
    Pile seen;  // the start of the talon
    int talon_size = 0;
};

}  // namespace canfield::fair
