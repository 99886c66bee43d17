// The packed state, in which the columns are a set.
//
// Every column is one built run, and a run can hop between twins at will. So the state says only
// which cards are in the columns and which of them are roots (bottom cards). Hops are never
// searched; expand.h puts them back.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "packed/links.h"
#include "rules/cards.h"

namespace canfield {

struct State {
    Cards columns = 0;
    Cards roots = 0;
    Cards foundations = 0;
    Cards stock = 0;      // the waste included
    Cards anonymous = 0;  // whole kinds, in a relaxation only: see relaxation.h
    int reserve_size = 0;
    int pointer = 0;  // see passes.h

    // These follow from the foundations, and are kept because most moves leave them alone.
    Cards next = 0;  // the cards that the foundations take next
    Cards safe = 0;  // those of them that can go up without ever being missed
};

// What the stock cards that are held back may be used for: see timeline.h.
struct Options {
    Cards connectors = 0;
    Cards risers = 0;
};

struct LinkedState : State, Links {};

template <class Base>
struct WithOptions : Base, Options {};

template <class V, class Base = std::conditional_t<V::linked, LinkedState, State>>
using StateOf = std::conditional_t<V::counted, WithOptions<Base>, Base>;

// Where in the columns a card goes. Only a game with real columns says.
enum class Target : std::uint8_t { kAnywhere, kLowTwin, kHighTwin, kSpace };

struct Move {
    int card = 0;     // a ring index
    bool up = false;  // to its foundation, or else to a column
    Target target = Target::kAnywhere;
};

// What led to the start of a search. Its bit lies beyond the pack.
constexpr Move kNoMove{63, false};

struct Moves {
    Cards up = 0;
    Cards to_column = 0;

    [[nodiscard]] Cards cards() const { return up | to_column; }

    [[nodiscard]] bool contains(Move move) const {
        return (move.up ? up : to_column) >> move.card & 1;
    }

    // The moves of `wanted`, or all of them if there are none.
    [[nodiscard]] Moves among(Cards wanted) const {
        return cards() & wanted ? Moves{up & wanted, to_column & wanted} : *this;
    }

    [[nodiscard]] static Move aim(Move move) { return move; }

    void add(Move move) {
        up |= only_if(move.up, card_at(move.card));
        to_column |= only_if(!move.up, card_at(move.card));
    }

    void remove(Move move) {
        up &= ~only_if(move.up, card_at(move.card));
        to_column &= ~only_if(!move.up, card_at(move.card));
    }
};

// A way through the packed states, safe moves included.
struct Line {
    std::vector<Move> moves;
    int cards_up = 0;
};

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

// The cards that the foundations take next.
constexpr Cards next_up(Cards foundations) {
    return (successors(foundations) | kBaseRank) & ~foundations;
}

// The cards that may be moved to an empty column.
template <class V>
constexpr Cards kMayFillSpace = V::free_base ? kAllCards : kAllCards & ~kBaseRank;

// The roots that remain when every column that can be has been moved onto another. With the
// reserve gone such a move can be undone, so the state is always kept in this form.
template <class V>
constexpr Cards fewest_roots(Cards columns) {
    const Cards one_fits = can_go_on<V>(kinds_with_any(columns));
    const Cards both_fit = can_go_on<V>(kinds_with_both(columns));
    return (columns & ~one_fits) | (kinds_with_both(columns) & ~both_fit & kLowTwins);
}

// How many cards have yet to leave the reserve and the stock. No move raises it.
constexpr int undealt(const State& state) { return state.reserve_size + count(state.stock); }

}  // namespace canfield
