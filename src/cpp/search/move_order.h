// Which move to try next.
//
// The guide is made of the lines that have won easier games. A few masks suffice beside it, because
// most nodes lie in lost branches, where order is moot. None of this bears on verdicts.
#pragma once

#include <array>
#include <bit>

#include "packed/move.h"
#include "packed/state.h"
#include "rules/setup.h"

namespace canfield {

class MoveOrder {
public:
    // Puts a step at the front of the guide. Give it the steps of a winning line, last first.
    void follow(const State& from, const State& to) {
        const Cards up = to.foundations & ~from.foundations;
        const Cards placed = to.columns & ~to.roots & ~(from.columns & ~from.roots);
        const Cards either_twin = placed | (kinds_with_any(placed) & to.anonymous);
        guide_.up = (guide_.up & ~placed) | up;
        guide_.to_column = (guide_.to_column & ~up) | either_twin;
        urge(either_twin | up);
    }

    // In the exact game, playing a talon card shifts all the later ones. So late cards go up at
    // once, early ones only for the guide's sake, and an early one is built to bring up new cards.
    // `passing` are the talon cards that a redeal would not bring up again.
    [[nodiscard]] Move best(const Moves& moves, const State& state, const Setup& setup,
                            Cards passing) const {
        const Cards up = moves.up & ~(moves.to_column & (guide_.to_column | kBaseRank));
        Cards best = moves.cards();
        if (std::has_single_bit(best)) return last_move(best, up);
        const Cards built = best & ~up;
        const Cards earliest = setup.talon.first(6);
        const Cards early = setup.talon.first(12);
        const Cards shrinking = setup.reserve_top(state) | state.roots;
        prefer(best, ~(up & guide_.to_column));
        prefer(best, up & passing);
        prefer(best, shrinking | (up & state.talon & ~early));
        prefer(best, ~((up & earliest) | (built & guide_.up) | state.foundations));
        prefer(best, most_urgent(best & ((built & guide_.to_column) | (up & guide_.up))));
        prefer(best, built & parents(kinds_with_any(shrinking)));
        prefer(best, built & earliest);
        prefer(best, built & early);
        prefer(best, built);
        return last_move(best, up);
    }

    // A relaxation is won by getting through the reserve. Where building wraps, the high ranks are
    // hard to place, and are built while they can be.
    template <class V>
    [[nodiscard]] Move best_relaxed(const Moves& moves, const State& state,
                                    Cards reserve_top) const {
        const Cards up = moves.up & ~(moves.to_column & guide_.to_column);
        Cards best = moves.cards();
        if (std::has_single_bit(best)) return last_move(best, up);
        prefer(best, ~up & state.roots);
        if constexpr (V::free_base) prefer(best, ~up & ranks_from(9));
        prefer(best, up & (state.roots | state.safe));
        prefer(best, ~(up & guide_.to_column));
        prefer(best, ~up & reserve_top);
        if constexpr (V::free_base) prefer(best, ~up & state.talon);
        prefer(best, (up | children(kinds_with_any(state.columns))) & ~state.foundations);
        return last_move(best, up);
    }

    // Any of `moves`, for when the order is switched off.
    static Move any(const Moves& moves) {
        return {first_index(moves.up ? moves.up : moves.to_column), moves.up != 0};
    }

protected:
    [[nodiscard]] Cards most_urgent(Cards guided) const {
        for (int bit = kUrgencyBits; bit-- > 0;) prefer(guided, urgency_[bit]);
        return guided;
    }

    void urge(Cards cards) {
        // When the numbers run out they are halved, which blurs only the order of old steps.
        if (++steps_ == 1 << kUrgencyBits) [[unlikely]] {
            for (int bit = 1; bit < kUrgencyBits; ++bit) urgency_[bit - 1] = urgency_[bit];
            urgency_.back() = 0;
            steps_ /= 2;
        }
        for (int bit = 0; bit < kUrgencyBits; ++bit) {
            urgency_[bit] = (urgency_[bit] & ~cards) | only_if(steps_ >> bit & 1, cards);
        }
    }

    Moves guide_;  // each card's next move

private:
    static constexpr int kUrgencyBits = 6;

    // Keeps only `wanted`, unless that leaves none.
    static void prefer(Cards& cards, Cards wanted) {
        cards = cards & wanted ? cards & wanted : cards;
    }

    // The last bit is the lowest rank of its half of the ring.
    static Move last_move(Cards cards, Cards up) {
        const int index = last_index(cards | 1);
        return {index, (up >> index & 1) != 0};
    }

    // Each card has a number, higher if it comes sooner. These are the cards with each bit of it.
    std::array<Cards, kUrgencyBits> urgency_{};
    unsigned steps_ = 0;
};

}  // namespace canfield
