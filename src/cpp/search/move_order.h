// Which move to try next.
//
// The best guide is the plan: the lines that have won easier games. Beyond it, a few masks do as
// well as any scoring that was tried, because most nodes lie in lost branches, where order is moot.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "packed/state.h"
#include "rules/cards.h"

namespace canfield {

class MoveOrder {
public:
    // Puts a step at the front of the plan. Give it the steps of a winning line, last first.
    void follow(const State& from, const State& to) {
        const Cards up = to.foundations & ~from.foundations;
        const Cards placed = to.columns & ~to.roots & ~(from.columns & ~from.roots);
        const Cards either_twin = placed | (kinds_with_any(placed) & to.anonymous);
        plan_.up = (plan_.up & ~placed) | up;
        plan_.to_column = (plan_.to_column & ~up) | either_twin;
        for (Cards rest = either_twin | up; rest; rest &= rest - 1) {
            urgency_[first_index(rest)] = ++steps_;
        }
    }

    // The most promising of `moves`.
    [[nodiscard]] Move best(const Moves& moves, const State& state, Cards reserve_top) const {
        const Cards planned_for_column = moves.to_column & plan_.to_column;
        Cards best = moves.cards();
        if (!std::has_single_bit(best)) {
            const auto prefer = [&best](Cards cards) { best = best & cards ? best & cards : best; };
            const Cards up_too_soon = moves.up & plan_.to_column & ~moves.to_column;
            prefer(~up_too_soon);
            prefer(reserve_top);
            prefer(state.roots);
            prefer(most_urgent(best & (planned_for_column | (moves.up & plan_.up))));
            prefer(moves.up);
            prefer(~state.foundations);
        }
        // The last bit is the lowest rank of its half of the ring.
        const int index = last_index(best);
        return {index, (card_at(index) & moves.up & ~planned_for_column) != 0};
    }

    void build_sparingly(bool sparing) { sparing_ = sparing; }

    // When building sparingly, `moves` without the stock cards that the plan wants in no column.
    [[nodiscard]] Moves spare(const Moves& moves, const State& state) const {
        if (!sparing_ || state.reserve_size == 0) return moves;
        const Moves wanted{moves.up, moves.to_column & (plan_.to_column | ~state.stock)};
        return wanted.cards() ? wanted : moves;
    }

    // Makes `waver` leave some moves out at random, or stop doing so if the seed is 0.
    void stray(std::uint64_t seed) { random_ = seed; }

    // Now and then, a random few of `moves`.
    [[nodiscard]] Moves waver(const Moves& moves) {
        if (!random_) return moves;
        random_ = random_ * 6364136223846793005 + 1442695040888963407;  // Knuth's MMIX generator
        if (random_ >> 56 >= kWaversIn256) return moves;
        return moves.among(random_ >> 4 & random_ * 0x9E37'79B9'7F4A'7C15 >> 12);
    }

    // Any of `moves`, for when the order is switched off.
    static Move any(const Moves& moves) {
        return {first_index(moves.up ? moves.up : moves.to_column), moves.up != 0};
    }

private:
    static constexpr std::uint64_t kWaversIn256 = 10;

    [[nodiscard]] Cards most_urgent(Cards planned) const {
        Cards most = first_of(planned);
        for (Cards rest = planned ^ most; rest; rest &= rest - 1) {
            if (urgency_[first_index(rest)] > urgency_[first_index(most)]) most = first_of(rest);
        }
        return most;
    }

    Moves plan_;                                      // each card's next move
    std::array<std::uint64_t, kPackSize> urgency_{};  // higher for one that comes sooner
    std::uint64_t steps_ = 0;
    std::uint64_t random_ = 0;
    bool sparing_ = false;
};

}  // namespace canfield
