// The packed state, in which the columns are a set.
//
// Every column is one built run, and a run can hop between twins at will. So the state says only
// which cards are in the columns and which of them are roots (bottom cards). Hops are never
// searched; expand.h puts them back.
#pragma once

#include <type_traits>

#include "packed/counted_passes.h"
#include "packed/reach.h"
#include "rules/building.h"
#include "rules/foundations.h"

namespace canfield {

struct State {
    Cards columns = 0;
    Cards roots = 0;
    Cards foundations = 0;
    Cards talon = 0;
    Cards anonymous = 0;  // whole kinds, in a relaxation only: see chains.h
    int reserve_size = 0;
    int pointer = 0;  // with limited passes only: see counted_passes.h

    // These follow from the foundations, and are kept because most moves leave them alone.
    Cards next = 0;  // the cards that the foundations take next
    Cards safe = 0;  // those of them that can go up without ever being missed
};

// With the real columns: see links.h.
struct LinkedState : State {
    Columns runs{};
    Cards crossed = 0;  // whole kinds
};

template <class Base>
struct WithReach : Base {
    Reach reach;
};

template <class Base>
struct WithPlaces : WithReach<Base> {
    TalonPlaces places;
};

template <class V, class Base = std::conditional_t<V::linked, LinkedState, State>>
using StateOf = std::conditional_t<V::counted, WithPlaces<Base>, WithReach<Base>>;

// The kinds with more cards in `columns` than `covering` can cover.
template <class V>
constexpr Cards slots_under(Cards columns, Cards covering) {
    return kinds_with_any(tally(columns) - tally(V::free_base ? parents(covering) : covering >> 2));
}

// The kinds with a card that nothing lies on. A hop can make that either twin.
template <class V>
constexpr Cards free_slots(const State& state) {
    return slots_under<V>(state.columns, state.columns & ~state.roots);
}

constexpr bool has_space(const State& state) { return count(state.roots) < kColumns; }

// The roots that remain when every column that can be has been moved onto another. With the
// reserve gone such a move can be undone, so the state is always kept in this form.
template <class V>
constexpr Cards fewest_roots(Cards columns) {
    const Cards one_fits = can_go_on<V>(kinds_with_any(columns));
    const Cards both_fit = can_go_on<V>(kinds_with_both(columns));
    return (columns & ~one_fits) | (kinds_with_both(columns) & ~both_fit & kLowTwins);
}

// Either anonymous twin may be the one in the talon.
constexpr Cards may_be_in_talon(const State& state) {
    return state.talon | (state.anonymous & kinds_with_any(state.talon));
}

// Those of `cards` that are among them however the anonymous twins are named.
constexpr Cards whichever_twin(Cards cards, const State& state) {
    return (cards & ~state.anonymous) | kinds_with_both(cards);
}

// How many cards have yet to enter play from the reserve and the talon. No move raises it.
constexpr int yet_to_enter(const State& state) { return state.reserve_size + count(state.talon); }

}  // namespace canfield
