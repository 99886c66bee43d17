// The boards that a search has seen.
#pragma once

#include <cstdint>

#include "literal/literal_game.h"
#include "support/budget.h"
#include "support/transposition_table.h"

namespace canfield {

class BoardSet {
public:
    explicit BoardSet(Budget& budget) : table_(budget) {}

    // False if it was there already.
    bool insert(const Board& board) {
        std::uint64_t& seen = table_[table_.find(BoardKey(board))].waste_sizes;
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

    Table<Entry> table_;
};

}  // namespace canfield
