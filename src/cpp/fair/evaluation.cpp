#include "fair/evaluation.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "packed/state.h"

namespace canfield::fair {
namespace {

constexpr std::size_t kSituations = 5;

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
    for (; fits & ~cards; fits = view.fitting(fits & view.talon_cards)) cards |= fits;
    const Cards may_go_up = view.talon_cards | view.in_columns();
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

int outlook(const View& view, Situation situation) {
    const Cards up = view.foundations;
    const Cards unseen = view.unseen;
    const Cards talon = view.talon_cards;
    const Cards roots = view.root_cards();
    const Cards tops = view.top_cards();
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

    // The weights, one for each situation, were fitted to games: see docs/fair-play.md.
    int sum = 0;
    const auto add = [&](const std::array<int, kSituations>& weights, int amount) {
        sum += weights[static_cast<std::size_t>(situation)] * amount;
    };
    add({-90, -141, 207, 345, 278}, count(up));
    add({196, -424, 132, 121, 0}, count(up & kBaseRank));
    add({-39, -126, -29, -3, -41}, count(up & ~kBaseRank & ~parents(kinds_with_both(up))));
    add({-156, -115, -20, 61, 127}, count(view.in_columns()));
    add({-144, -121, -23, -167, -94}, count(covered & next));
    add({-73, -54, 98, 70, 185}, count(covered & ~kinds_with_any(tops)));
    add({-99, -83, -19, -9, 3}, count(higher_in_suit(covered) & unseen));
    add({52, 21, -46, -142, -54}, sum_of_ranks(tops));

    add({95, 93, 32, 0, 15}, twelfths_of_unseen(playable));
    add({104, 134, 37, 51, 206}, twelfths_of_unseen(one_away));
    add({185, 117, 46, -19, 26}, twelfths_of_unseen(in_sight));
    add({3, -109, -1, -16, -32}, count(view.fitting(up) & unseen));

    add({158, 71, 20, 105, 125}, count(playable & roots));
    add({304, 320, 219, 123, 118}, count(one_away & roots));
    add({178, 142, 33, 181, 72}, count(in_sight & roots));
    add({-38, -133, 24, 114, 22}, count(shut_out & roots));
    add({-93, 13, 41, 136, 75}, sum_of_ranks(roots));

    add({-63, -46, -71, -123, -232}, count(playable & talon));
    add({80, 53, -24, -26, 43}, count(in_sight & talon));
    add({-62, -100, -8, -12, -31}, count(shut_out & talon));
    add({-158, -267, -25, 66, 9}, count(view.fitting(kinds_with_both(up)) & talon));
    add({31, 40, 8, -7, 43}, sum_of_ranks(talon));
    add({-62, -57, 127, 319, 206}, count(at_hand));
    add({422, 415, 93, 275, 171}, std::min(count(playable & at_hand), 4));
    add({-175, -245, -45, -275, -171}, playable & at_hand ? 0 : 1);

    add({0, 0, 0, -128, -229}, view.reserve_size);
    add({0, 0, -47, -35, -383}, view.rules->passes ? view.waste_size : 0);
    add({0, 0, 751, 0, 0}, view.redeals_left);
    return sum;
}

}  // namespace canfield::fair
