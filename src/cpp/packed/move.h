// Moves between packed states, singly and as sets of cards.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/cards.h"

namespace canfield {

struct Move {
    static constexpr std::int8_t kAnywhere = -1;

    int card = 0;                    // a ring index
    bool up = false;                 // to its foundation, or else to a column
    std::int8_t target = kAnywhere;  // only with real columns: see targeted_moves.h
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

    [[nodiscard]] Moves without(const Moves& others) const {
        return {up & ~others.up, to_column & ~others.to_column};
    }

    [[nodiscard]] Moves operator|(const Moves& others) const {
        return {up | others.up, to_column | others.to_column};
    }

    void add(Move move) {
        up |= (Cards{move.up} << move.card);
        to_column |= (Cards{!move.up} << move.card);
    }

    void remove(Move move) {
        up &= ~(Cards{move.up} << move.card);
        to_column &= ~(Cards{!move.up} << move.card);
    }
};

// A way through the packed states, safe moves included.
struct Line {
    std::vector<Move> moves;
    int cards_up = 0;
};

}  // namespace canfield
