// Cards that are buried for good, found by counting columns.
//
// A card can't go up before a lower one of its suit. So while that one is buried, the higher ones
// that have entered play are all in the columns at once, and the buried cards are not there to join
// them into runs. Digging it out may then need more columns than there are.
#pragma once

#include "packed/state.h"
#include "reductions/chains.h"
#include "rules/talon.h"

namespace canfield {

// At least how many columns hold `needed`, and `ends` with nothing on them, with the help of
// `available`. The first card of each kind and the second are counted apart.
template <class V>
constexpr int fewest_columns(Cards needed, Cards ends, Cards available) {
    // A kind starts a column unless a chain leads down to it from another that is needed.
    const auto heads = [](Cards kinds, Cards helping) {
        return kinds & ~can_go_on<V>(extend_slots<V>(kinds & helping, helping));
    };
    const Cards all = needed | ends;
    return count((heads(kinds_with_any(all), kinds_with_any(available)) & kLowTwins) |
                 (heads(kinds_with_both(all), kinds_with_both(available)) & ~kLowTwins));
}

// The cards that can't come to a column again.
template <class V>
constexpr Cards gone_for_good(const State& state) {
    return state.foundations & (V::take_back ? kBaseRank : kAllCards);
}

// Whether a run that wraps past the base rank holds a card that can neither go up nor be moved off.
template <class V>
constexpr bool is_buried_in_column(const StateOf<V>& state, bool tops_hop) {
    for (Cards bases = lying_under(kLastRank, state); bases; bases &= bases - 1) {
        Cards card = first_of(bases);
        Cards first = card;
        Cards buried = card;
        while (const Cards below = lying_under(first, state) & ~buried) {
            first = below;
            buried |= below;
        }
        for (; (card = lying_on(card, state) & ~buried); buried |= card) {
            if (!(kLowerInSuit[first_index(card)] & buried)) continue;
            if (!tops_hop) return true;
            // Just after the card has moved, nothing lies on it, or on what it has left.
            const Cards available = kAllCards & ~(gone_for_good<V>(state) | buried | card);
            const Cards needed = state.columns & ~state.anonymous & higher_in_suit(buried);
            if (fewest_columns<V>(needed & available, first | card, available) > kColumns) {
                return true;
            }
        }
    }
    return false;
}

// Whether one of `unplayed` can never come to the top of the waste, when no redeal is left and the
// first `turned` cards of the talon have been turned.
template <class V>
[[gnu::noinline]] bool is_buried_in_waste(const State& state, const Talon& talon, Cards unplayed,
                                          int turned) {
    const Cards in_talon = state.talon | state.anonymous;
    const Cards come_up = (state.columns & ~state.anonymous) | (in_talon & talon.first(turned));
    Cards waiting = 0;
    for (int place = 0; place < turned; ++place) {
        // A card that is waiting for a lower one already would seldom add anything.
        const Cards card = talon.at(place) & unplayed & ~waiting;
        if (!card) continue;
        waiting |= higher_in_suit(card);
        const Cards below = in_talon & talon.first(place + 1);
        const Cards available = kAllCards & ~(gone_for_good<V>(state) | (below & unplayed));
        const Cards needed = come_up & ~below & waiting;
        if (fewest_columns<V>(needed, 0, available) > kColumns) return true;
    }
    return false;
}

}  // namespace canfield
