// Moves among the real columns, by where they go.
#pragma once

#include <array>
#include <cstdint>

#include "packed/move.h"

namespace canfield {

// The target of a move to a column is that column. For a move up it is one of these.
constexpr std::int8_t kFromOwnPlace = 0;
constexpr std::int8_t kFromTwinsPlace = 1;  // in a relaxation, of an anonymous card

struct TargetedMoves : Moves {
    std::array<Cards, kColumns> onto{};
    std::array<Cards, 2> up_from{};
    Cards tops = 0;

    // `move`, with the first target that is left for it.
    [[nodiscard]] Move with_any_target(Move move) const {
        move.target = 0;
        while (!((move.up ? up_from[move.target] : onto[move.target]) & card_at(move.card))) {
            ++move.target;
        }
        return move;
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): searches know the exact type
    [[nodiscard]] TargetedMoves without(const Moves& others) const {
        TargetedMoves rest = *this;
        for (Cards& cards : rest.onto) cards &= ~others.to_column;
        for (Cards& cards : rest.up_from) cards &= ~others.up;
        rest.gather();
        return rest;
    }

    [[nodiscard]] TargetedMoves without(const TargetedMoves& others) const {
        TargetedMoves rest = *this;
        for (int column = 0; column < kColumns; ++column) rest.onto[column] &= ~others.onto[column];
        for (const auto place : {kFromOwnPlace, kFromTwinsPlace})
            rest.up_from[place] &= ~others.up_from[place];
        rest.gather();
        return rest;
    }

    void add(Move move) {
        cards_like(move) |= card_at(move.card);
        gather();
    }

    void remove(Move move) {
        cards_like(move) &= ~card_at(move.card);
        gather();
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    void gather() {
        up = up_from[0] | up_from[1];
        to_column = onto[0] | onto[1] | onto[2] | onto[3];
    }

private:
    Cards& cards_like(Move move) { return move.up ? up_from[move.target] : onto[move.target]; }
};

}  // namespace canfield
