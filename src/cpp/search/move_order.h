// Which move to try next.
//
// First come the moves of the guide: the lines that have won easier games. Beyond it a few masks
// suffice, because most nodes lie in lost branches, where order is moot.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "packed/move.h"
#include "packed/state.h"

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
        for (Cards rest = either_twin | up; rest; rest &= rest - 1) urge(first_index(rest));
    }

    // The most promising of `moves`.
    [[nodiscard]] Move best(const Moves& moves, const State& state, Cards reserve_top) const {
        const Cards guided_to_column = moves.to_column & guide_.to_column;
        Cards best = moves.cards();
        if (!std::has_single_bit(best)) {
            const auto prefer = [&best](Cards cards) { best = best & cards ? best & cards : best; };
            const Cards up_too_soon = moves.up & guide_.to_column & ~moves.to_column;
            prefer(~up_too_soon);
            prefer(reserve_top);
            prefer(state.roots);
            prefer(most_urgent(best & (guided_to_column | (moves.up & guide_.up))));
            prefer(moves.up);
            prefer(~state.foundations);
        }
        // The last bit is the lowest rank of its half of the ring.
        const int index = last_index(best);
        return {index, (card_at(index) & moves.up & ~guided_to_column) != 0};
    }

    // Any of `moves`, for when the order is switched off.
    static Move any(const Moves& moves) {
        return {first_index(moves.up ? moves.up : moves.to_column), moves.up != 0};
    }

protected:
    [[nodiscard]] Cards most_urgent(Cards guided) const {
        Cards most = first_of(guided);
        for (Cards rest = guided ^ most; rest; rest &= rest - 1) {
            if (urgency_[first_index(rest)] > urgency_[first_index(most)]) most = first_of(rest);
        }
        return most;
    }

    void urge(int card) { urgency_[card] = ++steps_; }

    Moves guide_;  // each card's next move

private:
    std::array<std::uint64_t, kPackSize> urgency_{};  // higher for one that comes sooner
    std::uint64_t steps_ = 0;
};

}  // namespace canfield
