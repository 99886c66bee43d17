// Which twin each card lies on, for rules under which a run can't hop between them at will.
//
// A kind in the columns lies on its parent kind in one of two ways, and its two bits say which:
//
//   straight (low bit)     low twin on low twin, high on high
//   crossed (high bit)     low twin on high twin, high on low
//
// With every link set, and every card but the roots attached, the columns are the real ones.
#pragma once

#include "rules/cards.h"

namespace canfield {

struct Links {
    Cards links = 0;
    Cards attached = 0;  // the cards that are known to lie on another
};

constexpr Cards twins_of(Cards cards) {
    return (cards & kLowTwins) << 1 | (cards >> 1 & kLowTwins);
}

constexpr Cards straight(const Links& state) {
    return state.attached & (state.links & kLowTwins) * 3;
}

constexpr Cards crossed(const Links& state) {
    return state.attached & (state.links >> 1 & kLowTwins) * 3;
}

// The cards that a link ties under another.
constexpr Cards pinned(const Links& state) {
    return parents(straight(state) | twins_of(crossed(state)));
}

// The cards that a link ties on to one of `cards`.
constexpr Cards lying_on(Cards cards, const Links& state) {
    return (children(cards) & straight(state)) | (twins_of(children(cards)) & crossed(state));
}

// The cards that a link ties under one of `cards`.
constexpr Cards lying_under(Cards cards, const Links& state) {
    return parents((cards & straight(state)) | twins_of(cards & crossed(state)));
}

// The cards that lie on one of `cards`, the cards on those, and so on.
constexpr Cards lying_above(Cards cards, const Links& state) {
    Cards above = 0;
    while ((cards = lying_on(cards, state) & ~above)) above |= cards;
    return above;
}

// The links that put each of `cards` on the one of `below` that is of its parent kind.
constexpr Cards links_onto(Cards cards, Cards below) {
    return kinds_with_any(cards) & (kinds_with_any(cards & children(below)) ^ ~kLowTwins);
}

// The links of `cards`, of which those in `on_high` lie on a high twin and the rest on a low one.
constexpr Cards links_of(Cards cards, Cards on_high) {
    const Cards crossing = on_high ^ (cards & ~kLowTwins);
    return (kinds_with_any(cards & ~crossing) & kLowTwins) |
           (kinds_with_any(crossing) & ~kLowTwins);
}

}  // namespace canfield
