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
        for (Cards rest = either_twin | up; rest; rest &= rest - 1) {
            urgency_[first_index(rest)] = ++steps_;
        }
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

    void build_sparingly(bool sparing) { sparing_ = sparing; }

    // When building sparingly, `moves` without the talon cards that the guide wants in no column.
    [[nodiscard]] Moves without_unguided_builds(const Moves& moves, const State& state) const {
        if (!sparing_ || state.reserve_size == 0) return moves;
        const Moves wanted{moves.up, moves.to_column & (guide_.to_column | ~state.talon)};
        return wanted.cards() ? wanted : moves;
    }

    // Makes `thin_at_random` leave some moves out at random, or stop doing so if the seed is 0.
    void seed_thinning(std::uint64_t seed) { random_ = seed; }

    // Now and then, a random few of `moves`.
    [[nodiscard]] Moves thin_at_random(const Moves& moves) {
        if (!random_) return moves;
        random_ = random_ * 6364136223846793005 + 1442695040888963407;  // Knuth's MMIX generator
        if (random_ >> 56 >= kThinningsIn256) return moves;
        return moves.among(random_ >> 4 & random_ * 0x9E37'79B9'7F4A'7C15 >> 12);
    }

    // Any of `moves`, for when the order is switched off.
    static Move any(const Moves& moves) {
        return {first_index(moves.up ? moves.up : moves.to_column), moves.up != 0};
    }

private:
    static constexpr std::uint64_t kThinningsIn256 = 10;

    [[nodiscard]] Cards most_urgent(Cards guided) const {
        Cards most = first_of(guided);
        for (Cards rest = guided ^ most; rest; rest &= rest - 1) {
            if (urgency_[first_index(rest)] > urgency_[first_index(most)]) most = first_of(rest);
        }
        return most;
    }

    Moves guide_;                                     // each card's next move
    std::array<std::uint64_t, kPackSize> urgency_{};  // higher for one that comes sooner
    std::uint64_t steps_ = 0;
    std::uint64_t random_ = 0;
    bool sparing_ = false;
};

}  // namespace canfield
