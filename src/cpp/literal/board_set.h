// Telling boards apart, and those that a search has seen.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

#include "rules/board.h"
#include "support/transposition_table.h"
#include "support/zobrist.h"

namespace canfield {

// Names a board among those of one deal, whatever the order of its columns.
//
//   word 1   a bit a card: a root, or on a high twin      then the heights of three foundations
//   word 2   a bit a card: a root, or on a low twin       then the fourth, and the redeals left
//
// The size of the waste is left out.
class BoardKey {
public:
    explicit BoardKey(const Board& board) {
        const auto height = [&](int colour, Cards twins) {
            return static_cast<std::uint64_t>(count(board.foundations & kColours[colour] & twins));
        };
        // No card needs more than one redeal.
        const std::uint64_t redeals = std::min(board.redeals_left, count(board.talon));
        const auto three = height(0, kLowTwins) | height(0, ~kLowTwins) << 4 |  //
                           height(1, kLowTwins) << 8;
        first_ = board.roots | board.on_high | three << kPackSize;
        second_ = (board.in_columns() & ~board.on_high) | (height(1, ~kLowTwins) | redeals << 4)
                                                              << kPackSize;
    }

    [[nodiscard]] std::uint32_t hash() const { return zobrist(first_, second_); }
    auto operator<=>(const BoardKey&) const = default;

private:
    std::uint64_t first_;
    std::uint64_t second_;
};

class BoardSet {
public:
    explicit BoardSet(Budget& budget) : known_(budget) {}

    // False if it was there already.
    bool insert(const Board& board) {
        std::uint64_t& seen = known_[known_.find(BoardKey(board))].waste_sizes;
        const std::uint64_t before = seen;
        seen |= std::uint64_t{1} << board.waste_size;
        return seen != before;
    }

private:
    struct Entry {
        using Key = BoardKey;
        explicit Entry(const Key& key) : board(key) {}
        [[nodiscard]] const Key& key() const { return board; }

        Key board;
        std::uint64_t waste_sizes = 0;
    };

    TranspositionTable<Entry> known_;
};

}  // namespace canfield
