// Cards that are buried for good, found by counting columns.
//
// A card can't go up before a lower one of its suit. So while that one is buried, the higher ones
// that have entered play are all in the columns at once, and the buried cards are not there to join
// them into runs. Digging it out may then need more columns than there are.
#pragma once

#include <array>

#include "packed/links.h"
#include "rules/talon.h"
#include "support/compiler.h"

namespace canfield {

// At least how many columns hold `needed`, with the help of the rest of `available`, which must
// include them, if no run goes on from its parent kind to the kind `cut`. The first card of each
// kind and the second are counted apart.
template <class V>
constexpr int fewest_columns(Cards needed, Cards available, Cards cut = 0) {
    // A column is needed for each unbroken stretch of the ring that holds a needed kind. A break is
    // a clear low bit, so adding the needed kinds' high bits carries once into each such break.
    const auto stretches = [cut](Cards kinds, Cards helping) {
        const Cards breaks = kLowTwins & (cut | ~((kinds | helping) & buildable(V::free_base)));
        const Cards sum = (kAllCards ^ breaks) + 2 * (kinds & kLowTwins);
        return (sum + (sum >> kPackSize)) & breaks;
    };
    return count(stretches(needed | needed >> 1, available | available >> 1) |
                 stretches(needed & needed >> 1, available & available >> 1) << 1);
}

// The cards that can't come to a column again.
template <class V>
constexpr Cards gone_for_good(const State& state) {
    return state.foundations & (V::take_back ? kBaseRank : kAllCards);
}

// The same just after `card` has hopped, when it lies on one parent and nothing lies on the other.
// A space would serve no better than that parent, and is the only way if the parent has gone.
template <class V>
constexpr int fewest_columns_after_hop(Cards card, Cards needed, Cards available) {
    const Cards kind = kinds_with_any(card);
    const Cards both_parents = parents(kind);
    return fewest_columns<V>((needed | (both_parents & available)) & ~card, available & ~card,
                             kind) +
           ((both_parents & ~available) != 0);
}

// Whether a run that wraps past the base rank holds a card that can neither go up nor be moved off.
template <class V>
constexpr bool is_buried_in_column(const LinkedState& state) {
    const Cards available = kAllCards & ~gone_for_good<V>(state);
    for (Cards bases = lying_under(kLastRank, state); bases; bases &= bases - 1) {
        Cards card = first_of(bases);
        Cards buried = card | lying_below(card, state);
        const Cards waiting = higher_in_suit(buried & ~state.anonymous);
        const Cards surely_waiting = whichever_twin(waiting, state);
        const Cards pairs = state.anonymous & kinds_with_both(state.columns);
        for (; (card = lying_on(card, state) & ~buried); buried |= card) {
            if (!(card & surely_waiting)) continue;
            // One of an anonymous pair is waiting, but it may be the one in this column.
            const Cards run = buried | card;
            const Cards elsewhere = surely_waiting | (waiting & pairs & ~kinds_with_any(run));
            const Cards needed = run | (state.columns & elsewhere);
            if (fewest_columns_after_hop<V>(card, needed, available) > kColumns) return true;
        }
    }
    return false;
}

// Finds a card that can never come to the top of the waste, when no redeal is left.
class WasteBurial {
public:
    explicit WasteBurial(const Talon& talon) : talon_(&talon) {
        for (int place = 0; talon.first(place) != talon.first(kMaxTalon); ++place) {
            const Cards later = talon.first(kMaxTalon) & ~talon.first(place);
            for (Cards rest = kHigherInSuit[first_index(talon.at(place))] & later; rest;
                 rest &= rest - 1) {
                waiting_for_[place] |= Places{1} << count(talon.before(first_index(rest)));
            }
        }
    }

    // The waste must hold no free card.
    template <class V>
    [[nodiscard, CANFIELD_NOINLINE]] bool buries_a_card(const State& state, Places waste) const {
        const Cards in_talon = may_be_in_talon(state);
        const Cards turned = state.talon & talon_->as_far_as(waste);
        const Cards come_up = (state.columns & ~in_talon) | turned;
        Cards waiting = 0;
        while (waste) {
            const int place = first_index(waste);
            // A card that is waiting for a lower one already would seldom add anything.
            waste &= (waste - 1) & ~waiting_for_[place];
            waiting |= kHigherInSuit[first_index(talon_->at(place))];
            const Cards buried = turned & talon_->first(place + 1);
            const Cards available = kAllCards & ~(gone_for_good<V>(state) | buried);
            if (fewest_columns<V>(come_up & ~buried & waiting, available) > kColumns) return true;
        }
        return false;
    }

private:
    const Talon* talon_;
    std::array<Places, kMaxTalon> waiting_for_{};  // by place: the later, higher cards of its suit
};

}  // namespace canfield
