// Which move to try next among the real columns, where it also matters which column a card goes to.
//
// Each move gets a score, and the highest goes first. None of this bears on verdicts.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "packed/links.h"
#include "packed/targeted_moves.h"
#include "search/move_order.h"

namespace canfield {

class ColumnOrder : public MoveOrder {
public:
    // What a state offers to choose from, and by.
    struct Choice {
        const TargetedMoves& moves;
        Moves among;
        const LinkedState& state;
        Cards reserve_top;
        Cards wanted_up;
        bool is_relaxed;
    };

    using MoveOrder::best, MoveOrder::follow;

    void follow(const LinkedState& from, const LinkedState& to) {
        MoveOrder::follow(from, to);
        const Cards may_have_hopped = tops_of(from) & tops_of(to) & attached(from);
        for (int column = 0; column < kColumns; ++column) {
            const Cards root = from.runs[column] & from.roots;
            const Cards came = to.runs[column] & ~from.runs[column];
            if (!came || (root & ~to.runs[column])) continue;
            const Cards hopped = only_if(!(came & from.roots), came & may_have_hopped);
            guide_.to_column |= hopped;
            guide_.up &= ~hopped;
            if (hopped) urge(first_index(hopped));
            Cards placed = (came & ~attached(from)) | hopped;
            for (placed |= kinds_with_any(placed) & to.anonymous; placed; placed &= placed - 1) {
                homes_[first_index(placed)] = static_cast<std::uint8_t>(first_index(root | kSpace));
            }
        }
    }

    [[nodiscard]] Move best(const Choice& choice) {
        const Moves& among = choice.among;
        const Cards urgent =
            most_urgent((among.up & guide_.up) | (among.to_column & guide_.to_column));
        Move best;
        int highest = std::numeric_limits<int>::min();
        const auto consider = [&](Move move, int score) {
            if (random_ && !choice.is_relaxed) score += noise();
            if (score <= highest) return;
            highest = score;
            best = move;
        };
        for (const std::int8_t from : {kFromOwnPlace, kFromTwinsPlace}) {
            for (Cards rest = choice.moves.up_from[from] & among.up; rest; rest &= rest - 1) {
                consider({first_index(rest), true, from}, score_up(first_of(rest), choice, urgent));
            }
        }
        const Phase& phase = phase_of(choice);
        for (std::int8_t column = 0; column < kColumns; ++column) {
            for (Cards rest = choice.moves.onto[column] & among.to_column; rest; rest &= rest - 1) {
                const Cards card = first_of(rest);
                consider({first_index(rest), false, column},
                         score_of_source(card, choice, phase) +
                             score_of_target(card, column, choice, phase) +
                             score_of_guide(card, choice.state.runs[column], urgent));
            }
        }
        return best;
    }

    void build_sparingly(bool sparing) { sparing_ = sparing; }

    // When building sparingly, `moves` without the talon cards that the guide wants in no column.
    [[nodiscard]] Moves without_unguided_builds(const Moves& moves, const State& state) const {
        if (!sparing_ || state.reserve_size == 0) return moves;
        const Moves wanted{moves.up, moves.to_column & (guide_.to_column | ~state.talon)};
        return wanted.cards() ? wanted : moves;
    }

    // Makes the exact game stray from the order now and then, or stop doing so if the seed is 0.
    void seed_noise(std::uint64_t seed) { random_ = seed; }

private:
    static constexpr Cards kSpace = card_at(kPackSize);

    // The weights that change as the game goes on.
    struct Phase {
        int whole_column;
        int space;
        int wrap;
    };
    static constexpr Phase kExactWithReserve{250, -50, -60};
    static constexpr Phase kRelaxedWithReserve{250, -50, -200};
    static constexpr Phase kWrappedEndgame{250, -100, 0};
    static constexpr Phase kPlainEndgame{150, -50, -200};

    static constexpr int kFromReserve = 300;
    static constexpr int kUpFromColumn = 100;
    static constexpr int kUpFromTalon = 80;
    static constexpr int kBuildFromTalon = 30;
    static constexpr int kHop = -150;
    static constexpr int kUncovers = 100;  // a card that can go up
    static constexpr int kDigsTowards = 50;
    static constexpr int kPerConnector = -4;
    static constexpr int kGuided = 20;
    static constexpr int kMostUrgent = 100;
    static constexpr int kToGuidedColumn = 40;
    static constexpr int kUpTooSoon = -200;  // the guide builds with the card first

    static const Phase& phase_of(const Choice& choice) {
        if (choice.state.reserve_size > 0) {
            return choice.is_relaxed ? kRelaxedWithReserve : kExactWithReserve;
        }
        return has_wrap(choice.state) ? kWrappedEndgame : kPlainEndgame;
    }

    // Breaks ties.
    static int lowness(Cards card) { return first_index(card) / 2 % kRanks; }

    [[nodiscard]] int score_up(Cards card, const Choice& choice, Cards urgent) const {
        const int source = card & (choice.reserve_top | choice.state.roots) ? kFromReserve
                           : card & choice.state.columns                    ? kUpFromColumn
                                                                            : kUpFromTalon;
        const int guide = card & guide_.up          ? kGuided + (card & urgent ? kMostUrgent : 0)
                          : card & guide_.to_column ? kUpTooSoon
                                                    : 0;
        return source + guide + lowness(card);
    }

    static int score_of_source(Cards card, const Choice& choice, const Phase& phase) {
        const LinkedState& state = choice.state;
        if (card & choice.reserve_top) return kFromReserve;
        if (card & state.roots) return phase.whole_column;
        if (!(card & state.columns)) return kBuildFromTalon;
        const Cards wanted = choice.wanted_up | twins_of(choice.wanted_up & state.anonymous);
        if (lying_under(card, state) & wanted) return kHop + kUncovers;
        Cards own = 0;
        for (const Cards run : state.runs) own |= only_if(run & card, run);
        return kHop + (own & wanted & ~card ? kDigsTowards : 0);
    }

    static int score_of_target(Cards card, int column, const Choice& choice, const Phase& phase) {
        const int top = choice.moves.tops[column];
        if (top == kPackSize) return phase.space;
        const int ahead = first_index(card) / 2 - top / 2;
        const int steps = ahead > 0 ? ahead : ahead + 2 * kRanks;
        return kPerConnector * (steps - 1) + (top / 2 % kRanks + steps >= kRanks ? phase.wrap : 0);
    }

    [[nodiscard]] int score_of_guide(Cards card, Cards target, Cards urgent) const {
        if (!(card & guide_.to_column)) return lowness(card);
        const bool is_home = (target ? target : kSpace) & card_at(homes_[first_index(card)]);
        return lowness(card) + kGuided + (card & urgent ? kMostUrgent : 0) +
               (is_home ? kToGuidedColumn : 0);
    }

    // Now and then, enough to make any move the best.
    int noise() {
        constexpr std::uint64_t kChancesIn256 = 10;
        random_ = random_ * 6364136223846793005 + 1442695040888963407;  // Knuth's MMIX generator
        return random_ >> 56 < kChancesIn256 ? static_cast<int>(random_ >> 32 & 1023) : 0;
    }

    // For each card that the guide builds, the first card of the column that it goes to.
    std::array<std::uint8_t, kPackSize> homes_{};
    std::uint64_t random_ = 0;
    bool sparing_ = false;
};

}  // namespace canfield
