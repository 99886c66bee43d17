// Which move to try next.
//
// Nearly all the time goes into searching lost branches to the end, where order doesn't matter, so
// the order is a few mask operations and nothing is scored or sorted.
#pragma once

#include <bit>
#include <cstdint>

#include "cards.h"
#include "state.h"

namespace canfield {

class MoveOrder {
public:
    explicit MoveOrder(std::uint64_t seed) : random_(seed) {}

    // Notes one step of a line that wins an easier game. Harder games try its moves first.
    void follow(const State& from, const State& to) {
        const Cards up = to.foundations & ~from.foundations;
        const Cards placed = to.columns & ~to.roots & ~(from.columns & ~from.roots);
        plan_.up = (plan_.up & ~placed) | up;
        plan_.to_column =
            (plan_.to_column & ~up) | placed | (kinds_with_any(placed) & to.anonymous);
    }

    // The most promising of `moves`. When shuffled, ties fall at random and each preference that
    // may be wrong is passed over one time in four.
    Move best(const Moves& moves, const State& state, Cards reserve_top, bool shuffled) {
        std::uint64_t dice = ~std::uint64_t{0};
        if (shuffled) dice = random_ = random_ * 6364136223846793005 + 1442695040888963407;
        const auto usually = [dice](int roll, Cards cards) {
            return only_if(dice >> (56 - 2 * roll) & 3, cards);
        };

        Cards best = moves.cards();
        const auto prefer = [&best](Cards cards) { best = best & cards ? best & cards : best; };
        const Cards planned_for_column = moves.to_column & plan_.to_column;
        prefer(usually(0, reserve_top));
        prefer(usually(0, state.roots));
        prefer(usually(1, planned_for_column));
        prefer(usually(2, moves.up & plan_.up));
        prefer(moves.up);
        prefer(~state.foundations);

        // Unshuffled, this is the last bit: the lowest rank of its half of the ring.
        const int turn = static_cast<int>(~dice >> 58);
        const int index = (63 - std::countl_zero(std::rotr(best, turn)) + turn) % 64;
        return {index, (card_at(index) & moves.up & ~planned_for_column) != 0};
    }

    // Any of `moves`, for when the order is switched off.
    static Move any(const Moves& moves) {
        return {first_index(moves.up ? moves.up : moves.to_column), moves.up != 0};
    }

private:
    std::uint64_t random_;
    Moves plan_;
};

}  // namespace canfield
