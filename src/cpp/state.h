// The packed state, in which the columns are a set.
//
// Every column is one built run, and a run can hop between twins at will. So the state says only
// which cards are in the columns and which of them are roots (bottom cards). Hops are never
// searched; expand.h puts them back.
#pragma once

#include <array>

#include "cards.h"
#include "position.h"
#include "stock.h"

namespace canfield {

struct State {
    Cards columns = 0;
    Cards roots = 0;
    Cards foundations = 0;
    Cards stock = 0;      // the waste included
    Cards anonymous = 0;  // whole kinds, in a relaxation only: see relaxation.h
    int reserve_size = 0;
    int pointer = kNoPointer;

    // These follow from the foundations, and are kept because most moves leave them alone.
    Cards next = 0;  // the cards that the foundations take next
    Cards safe = 0;  // those of them that can go up without ever being missed
};

// What stays the same throughout the search of one position.
struct Deal {
    Deal(const Position& position, int draw) : stock(position.talon, draw) {
        for (int place = 0; place < position.reserve.size(); ++place) {
            reserve[place + 1] = card_at(position.reserve[place]);
        }
        for (const Pile& column : position.columns) {
            start.columns |= column.cards();
            if (!column.empty()) start.roots |= card_at(column[0]);
        }
        start.foundations = position.foundations;
        start.stock = position.talon.cards();
        start.reserve_size = position.reserve.size();
        start.pointer = stock.pointer(position.waste_size, start.stock);
    }

    [[nodiscard]] Cards reserve_top(const State& state) const {
        return reserve[state.reserve_size];
    }

    std::array<Cards, kMaxReserve + 1> reserve{};  // the top card at each size
    Stock stock;
    State start;
};

struct Move {
    int card = 0;     // a ring index
    bool up = false;  // to its foundation, or else to a column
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

    void add(Move move) {
        up |= only_if(move.up, card_at(move.card));
        to_column |= only_if(!move.up, card_at(move.card));
    }

    void remove(Move move) {
        up &= ~only_if(move.up, card_at(move.card));
        to_column &= ~only_if(!move.up, card_at(move.card));
    }
};

// The kinds with a card that nothing lies on. A hop can make that either twin.
template <class V>
constexpr Cards free_slots(const State& state) {
    const Cards covering = state.columns & ~state.roots;
    return kinds_with_any(tally(state.columns) -
                          tally(V::free_base ? parents(covering) : covering >> 2));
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
