// The real columns, for rules under which a run can't hop between twins at will.
//
// A kind in the columns lies on its parent kind in one of two ways, which is its link:
//
//   straight     low twin on low twin, high on high
//   crossed      low twin on high twin, high on low
//
// The links and the roots say all there is to say of the columns, but for their order.
#pragma once

#include "packed/state.h"

namespace canfield {

constexpr Cards twins_of(Cards cards) {
    return (cards & kLowTwins) << 1 | (cards >> 1 & kLowTwins);
}

// `cards`, with those of `kinds` changed for their twins.
constexpr Cards swapped(Cards cards, Cards kinds) {
    return cards ^ (((cards ^ cards >> 1) & kLowTwins) * 3 & kinds);
}

// The cards that lie on another.
constexpr Cards attached(const State& state) { return state.columns & ~state.roots; }

constexpr Cards lying_on(Cards cards, const LinkedState& state) {
    return swapped(children(cards), state.crossed) & attached(state);
}

constexpr Cards lying_under(Cards cards, const LinkedState& state) {
    return parents(swapped(cards & attached(state), state.crossed));
}

constexpr Cards tops_of(const LinkedState& state) {
    return state.columns & ~lying_under(kAllCards, state);
}

// The cards that lie on one of `cards`, the cards on those, and so on.
constexpr Cards lying_above(Cards cards, const LinkedState& state) {
    Cards above = 0;
    while ((cards = lying_on(cards, state) & ~above)) above |= cards;
    return above;
}

constexpr Cards lying_below(Cards cards, const LinkedState& state) {
    Cards below = 0;
    while ((cards = lying_under(cards, state) & ~below)) below |= cards;
    return below;
}

constexpr bool has_wrap(const State& state) { return wraps(state.columns, state.roots); }
constexpr int count_wraps(const State& state) { return count(attached(state) & kLastRank); }

// Puts each of `cards` on the one of `below` that is of its parent kind.
constexpr void link(LinkedState& state, Cards cards, Cards below) {
    state.crossed &= ~kinds_with_any(cards);
    state.crossed |= kinds_with_any(cards & ~children(below));
}

// Makes the twins of `kinds` change places.
constexpr void swap_twins(LinkedState& state, Cards kinds) {
    state.columns = swapped(state.columns, kinds);
    state.roots = swapped(state.roots, kinds);
    state.talon = swapped(state.talon, kinds);
    for (Cards& run : state.runs) run = swapped(run, kinds);
    state.crossed = (state.crossed ^ kinds ^ children(kinds)) & kinds_with_any(attached(state));
}

}  // namespace canfield
