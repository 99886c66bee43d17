#include "fair/evaluation.h"

#include <algorithm>
#include <numeric>

namespace canfield::fair {
namespace {

// For each bit of a rank, the cards whose rank has it.
constexpr auto kRankBits = [] {
    std::array<Cards, 4> bits{};
    for (int rank = 0; rank < kRanks; ++rank) {
        const Cards cards = Cards{3} << ring_index(rank, 0, 0) | Cards{3} << ring_index(rank, 1, 0);
        for (int bit = 0; bit < 4; ++bit) bits[bit] |= only_if(rank >> bit & 1, cards);
    }
    return bits;
}();

int sum_of_ranks(Cards cards) {
    int sum = 0;
    for (int bit = 0; bit < 4; ++bit) sum += count(cards & kRankBits[bit]) << bit;
    return sum;
}

// The cards that could be played after others from the talon, if its order were no obstacle.
Cards within_sight(const View& view, Cards fits, Cards next) {
    Cards cards = 0;
    for (; fits & ~cards; fits = view.fitting(fits & view.talon)) cards |= fits;
    const Cards may_go_up = view.talon | view.in_columns();
    for (; next; next = successors(next & may_go_up) & ~kBaseRank) cards |= next;
    return cards;
}

}  // namespace

Situation situation_of(const View& view) {
    if (view.hides_stock()) {
        return view.redeals_left > 0 ? Situation::kFirstPass : Situation::kOnlyPass;
    }
    if (view.redeals_left < kRedealsToSpare) return Situation::kFewPasses;
    return view.rules->free_base ? Situation::kEndlessFreeBase : Situation::kEndless;
}

Features features_of(const View& view) {
    const Cards up = view.foundations;
    const Cards unseen = view.unseen;
    const Cards talon = view.talon;
    const Cards roots = view.roots;
    const Cards tops = view.uncovered();
    const Cards covered = view.in_columns() & ~tops;
    const Cards at_hand = view.reachable();
    const Cards next = next_up(up);
    const Cards fits = view.fitting(tops);
    const Cards playable = next | fits;
    const Cards one_away =
        playable | view.fitting(fits & (at_hand | roots)) | successors(next & (at_hand | tops));
    const Cards in_sight = within_sight(view, fits, next);
    // Cards whose parents are both up or covered.
    const Cards shut_out = view.fitting(kAllCards) & ~view.fitting(tops | talon | unseen);
    const auto twelfths_of_unseen = [unseen](Cards cards) {
        return 12 * count(cards & unseen) / std::max(1, count(unseen));
    };

    return {
        count(up),
        count(up & kBaseRank),
        count(up & ~kBaseRank & ~parents(kinds_with_both(up))),
        count(view.in_columns()),
        count(covered & next),
        count(covered & ~kinds_with_any(tops)),
        count(higher_in_suit(covered) & unseen),
        sum_of_ranks(tops),

        twelfths_of_unseen(playable),
        twelfths_of_unseen(one_away),
        twelfths_of_unseen(in_sight),
        count(view.fitting(up) & unseen),

        count(playable & roots),
        count(one_away & roots),
        count(in_sight & roots),
        count(shut_out & roots),
        sum_of_ranks(roots),

        count(playable & talon),
        count(in_sight & talon),
        count(shut_out & talon),
        count(view.fitting(kinds_with_both(up)) & talon),
        sum_of_ranks(talon),
        count(at_hand),
        std::min(count(playable & at_hand), 4),
        playable & at_hand ? 0 : 1,

        view.reserve_size,
        view.rules->passes ? view.waste_size : 0,
        view.redeals_left,
    };
}

int evaluate(const View& view, Situation situation, const Weights& weights) {
    const Features features = features_of(view);
    const Features& worth = weights[static_cast<std::size_t>(situation)];
    return std::inner_product(features.begin(), features.end(), worth.begin(), 0);
}

}  // namespace canfield::fair
