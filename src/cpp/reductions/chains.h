// How a relaxation brings in the talon cards that it has held back.
//
// When one of two such twins enters a column it stays anonymous. The state shows the low twin there
// and the high one in the talon, and which it really was is settled when one of them goes up.
#pragma once

#include <bit>

#include "packed/state.h"

namespace canfield {

// The kinds that have one of `slots` or can be given one by a chain of `connectors`.
template <class V>
constexpr Cards extend_slots(Cards slots, Cards connectors) {
    const Cards steps = kinds_with_any(connectors) & buildable(V::free_base);
    // Adding one at the head of a run of set bits clears the run from there on.
    const auto flood = [steps](Cards heads) {
        return heads | (steps & ~(steps + (heads & kLowTwins)));
    };
    Cards reached = flood(can_go_on<V>(slots) & steps);
    if constexpr (V::free_base) reached |= flood(children(reached) & steps & 3);
    return slots | reached;
}

// The cards that can go on one card, directly or at the end of such a chain.
template <class V>
constexpr Cards can_follow(Cards card, Cards connectors) {
    const Cards steps = kinds_with_any(connectors) & buildable(V::free_base);
    // The carry changes every bit from the child kind to the first kind that is not a step.
    Cards reached = (steps + (((card | card >> 1) & kLowTwins) << 2)) ^ steps;
    if constexpr (V::free_base) reached |= (steps + (reached >> kPackSize)) ^ steps;
    return (reached | reached << 1) & buildable(V::free_base);
}

// The kinds after the nearest of `slots`, down to that of the card at `index`.
template <class V>
constexpr Cards chain_to(int index, Cards slots) {
    const Cards up_to_card = (Cards{2} << (index | 1)) - 1;
    const auto after_last = [](Cards kinds) { return kAllCards << std::bit_width(kinds); };
    const Cards chain = up_to_card & after_last(slots & up_to_card);
    if constexpr (!V::free_base) return chain;
    return chain | only_if(!(slots & up_to_card), after_last(slots) & kAllCards);
}

// Places the connectors that give the kind of the card at `index` a slot, if it needs any.
template <class V>
constexpr bool make_slot(State& state, int index, Cards slots, Cards connectors) {
    if (slots & card_at(index)) return true;
    const Cards chain = chain_to<V>(index, slots);
    const Cards placed = one_of_each_kind(connectors) & chain;
    if (V::free_base && kinds_with_any(placed) != chain) return false;
    state.anonymous = (state.anonymous & ~chain) | (kinds_with_both(connectors) & chain);
    state.talon ^= placed;
    state.columns |= placed;
    return true;
}

constexpr void swap_twins(State& state, Cards kinds) {
    state.columns ^= kinds;
    state.talon ^= kinds;
    state.roots ^= kinds & kinds_with_any(state.roots);
}

// If `card` is anonymous, settles that it is the twin in the column.
constexpr void name_in_column(State& state, Cards card) {
    const Cards kind = kinds_with_any(card) & state.anonymous;
    swap_twins(state, only_if(card & state.talon, kind));
    state.anonymous ^= kind;
}

constexpr void send_up_from_talon(State& state, Cards cards) {
    swap_twins(state, kinds_with_any(cards & state.columns));
    state.anonymous &= ~kinds_with_any(cards);
    state.talon ^= cards;
    state.foundations |= cards;
}

}  // namespace canfield
