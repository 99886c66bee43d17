// A lower bound on the card moves that a win needs beyond one up for each card.
//
// docs/internals/shortest-and-hints.md has the argument. A card is blocked while a lower one of its
// suit is in the reserve. The reserve shrinks only when its top card or a whole column leaves, and
// if all five of those hold a blocked card, that takes a move to a column.
#pragma once

#include <algorithm>
#include <array>

#include "rules/setup.h"

namespace canfield {

// What a step adds to the length of a win. A card that is taken back has to go up again.
inline int detour_of(const Board& board, Step step) {
    if (step.is_up()) return int{step == kTurn};
    return card_at(step.card) & board.foundations ? 2 : 1;
}

class LowerBound {
public:
    explicit LowerBound(const Setup& setup) : wraps_(setup.rules.free_base) {
        for (int size = 1; size <= kMaxReserve; ++size) {
            blocked_[size] = blocked_[size - 1] | higher_in_suit(setup.reserve[size]);
            top_release_[size] = release(setup.reserve[size], size);
        }
    }

    [[nodiscard]] int at_least(const Board& board) const {
        int detours = 0;
        std::array<int, kColumns> releases{};
        for (int column = 0; column < kColumns; ++column) {
            const bool tangled = wraps_ && is_tangled(board, column);
            detours += tangled;
            releases[column] =
                tangled ? kMaxReserve : release(board.columns[column], board.reserve_size);
        }
        for (int size = board.reserve_size; size > 0; --size) {
            const int top = top_release_[size];
            if (top >= size) continue;
            auto leaving = std::ranges::max_element(releases);
            if (*leaving < size) {
                // It is best to move whichever would stay blocked for longest.
                ++detours;
                leaving = std::ranges::min_element(releases);
                if (top <= *leaving) continue;
            }
            *leaving = top;
        }
        return detours;
    }

private:
    // The largest size of the reserve, up to `size`, at which none of `cards` is blocked.
    [[nodiscard]] int release(Cards cards, int size) const {
        while (blocked_[size] & cards) --size;
        return size;
    }

    // Whether a card lies over a lower one of its suit, which takes a run that wraps round.
    static bool is_tangled(const Board& board, int column) {
        if (!wraps(board.columns[column], board.roots)) return false;
        Cards above = 0;
        for (int card = first_index(board.tops[column]);; card = board.under(card)) {
            if (higher_in_suit(card_at(card)) & above) return true;
            if (card_at(card) & board.roots) return false;
            above |= card_at(card);
        }
    }

    bool wraps_;
    std::array<Cards, kMaxReserve + 1> blocked_{};  // at each size of the reserve
    std::array<int, kMaxReserve + 1> top_release_{};
};

}  // namespace canfield
