// Which move to try next among the real columns, where it also matters which column a card goes to.
//
// Masks narrow the moves down to one card, and then its best column is picked. None of this bears
// on verdicts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
        Cards idle_hops;
    };

    using MoveOrder::follow;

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
            if (hopped) urge(hopped);
            Cards placed = (came & ~attached(from)) | hopped;
            for (placed |= kinds_with_any(placed) & to.anonymous; placed; placed &= placed - 1) {
                homes_[first_index(placed)] = static_cast<std::uint8_t>(first_index(root | kSpace));
            }
        }
    }

    template <class V>
    [[nodiscard]] Move best_of(const Choice& choice) const {
        Moves left = choice.among;
        if (!std::has_single_bit(left.cards())) narrow<V>(left, choice);
        const int card = last_index(left.cards());
        if (card_at(card) & left.up & ~(left.to_column & guide_.to_column)) {
            const bool from_own = card_at(card) & choice.moves.up_from[kFromOwnPlace];
            return {card, true, from_own ? kFromOwnPlace : kFromTwinsPlace};
        }
        return {card, false, best_column<V>(card, choice)};
    }

    void build_sparingly(bool sparing) { sparing_ = sparing; }

    // When building sparingly, `moves` without the talon cards that the guide wants in no column.
    [[nodiscard]] Moves without_unguided_builds(const Moves& moves, const State& state) const {
        if (!sparing_ || state.reserve_size == 0) return moves;
        const Moves wanted{moves.up, moves.to_column & (guide_.to_column | ~state.talon)};
        return wanted.cards() ? wanted : moves;
    }

private:
    static constexpr Cards kSpace = card_at(kPackSize);

    // Keeps only these moves, unless that leaves none.
    static void prefer(Moves& moves, Cards up, Cards to_column) {
        const Cards all = only_if(!((moves.up & up) | (moves.to_column & to_column)), kAllCards);
        moves.up &= up | all;
        moves.to_column &= to_column | all;
    }

    template <class V>
    void narrow(Moves& left, const Choice& choice) const {
        const auto& [moves, among, state, reserve_top, idle_hops] = choice;
        Cards on_a_card = 0;
        Cards unwrapped = 0;
        for (int column = 0; column < kColumns; ++column) {
            const Cards top = state.runs[column] & moves.tops;
            const Cards onto = only_if(top, moves.onto[column]);
            on_a_card |= onto;
            if (V::free_base) unwrapped |= onto & before_wrap(top);
        }
        const Cards shrink_reserve = reserve_top | state.roots;
        if (has_space(state)) prefer(left, kAllCards, on_a_card);
        if (idle_hops) prefer(left, kAllCards, ~idle_hops);
        prefer(left, shrink_reserve, shrink_reserve);
        if (std::has_single_bit(left.cards())) return;
        prefer(left, ~guide_.to_column, kAllCards);
        const Cards urgent =
            most_urgent((left.up & guide_.up) | (left.to_column & guide_.to_column));
        prefer(left, urgent & guide_.up, urgent & guide_.to_column);
        if (V::free_base) prefer(left, kAllCards, unwrapped);
        prefer(left, kAllCards, 0);
        prefer(left, kAllCards, children(kinds_with_any(moves.tops)));
    }

    // By cost, counted in connectors.
    template <class V>
    [[nodiscard]] std::int8_t best_column(int card, const Choice& choice) const {
        constexpr int kAwayFromGuide = 10;
        constexpr int kIntoSpace = 13;
        constexpr int kWrap = 25;
        unsigned legal = 0;
        for (int column = 0; column < kColumns; ++column) {
            legal |= (choice.moves.onto[column] >> card & 1) << column;
        }
        if (std::has_single_bit(legal)) return static_cast<std::int8_t>(std::countr_zero(legal));
        const Cards home = only_if(card_at(card) & guide_.to_column, card_at(homes_[card]));
        int least = std::numeric_limits<int>::max();
        for (; legal; legal &= legal - 1) {
            const int column = std::countr_zero(legal);
            const Cards run = choice.state.runs[column];
            const Cards top = run & choice.moves.tops;
            const int ahead = card / 2 - first_index(top) / 2;
            const int chain = (ahead > 0 ? ahead : ahead + 2 * kRanks) - 1;
            const bool wraps = V::free_base && !(card_at(card) & before_wrap(top));
            const int cost = (run ? chain + kWrap * wraps : kIntoSpace) +
                             kAwayFromGuide * !(home & (run ? run : kSpace));
            least = std::min(least, kColumns * cost + column);
        }
        return static_cast<std::int8_t>(least % kColumns);
    }

    // For each card that the guide builds, the first card of the column that it goes to.
    std::array<std::uint8_t, kPackSize> homes_{};
    bool sparing_ = false;
};

}  // namespace canfield
