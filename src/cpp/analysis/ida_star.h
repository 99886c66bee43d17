// The step of iterative-deepening A*: a depth-first search for a win with few enough detours.
//
// The transposition table holds lower bounds on the detours that boards need. Each is written only
// once its board has been searched, so it is a proof, and serves every later search whatever its
// allowance.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "literal/board_set.h"
#include "literal/short_game.h"
#include "support/compiler.h"

namespace canfield {

class IdaStar {
public:
    IdaStar(const ShortGame& game, Budget& budget)
        : game_(&game), budget_(&budget), known_(budget) {}

    // The detours of a win within the allowance, or else a greater number that every win needs.
    int run(int allowance) {
        choices_.clear();
        return search(game_->settled(game_->start()), std::min(allowance, kMany - 1));
    }

    // The win that the last run found.
    [[nodiscard]] Route route() const {
        return game_->extended({}, {choices_.rbegin(), choices_.rend()});
    }

    static constexpr int kMany = 250;

private:
    // With this many cards in the waste, a win needs at least this many detours.
    struct Bound {
        std::uint8_t waste_size = 0;
        std::uint8_t detours = 0;
    };

    struct Entry {
        using Key = BoardKey;
        explicit Entry(const Key& key) : board(key) {}
        [[nodiscard]] const Key& key() const { return board; }

        Key board;
        std::array<Bound, 4> bounds{};
    };

    // The steps that the transposition table doesn't rule out, and what the others need.
    struct Untried {
        bool is_empty = false;
        Places places = 0;
        int others_need = kMany;
    };

    [[nodiscard]] Untried recall(const Entry& entry, const Board& board, int allowance) const {
        Untried untried{false, game_->playable(board)};
        for (const Bound bound : entry.bounds) {
            const int detours = bound.detours;
            if (detours <= allowance) continue;
            if (bound.waste_size == board.waste_size) return {true, 0, detours};
            if (!game_->turns_are_free()) continue;
            if (game_->turns_lead_to(board, bound.waste_size)) return {true, 0, detours};
            // A talon card leads to the same board from any waste, unless redeals are counted.
            if (game_->rules().passes) continue;
            untried.places &= ~game_->reach(board, bound.waste_size);
            untried.others_need = std::min(untried.others_need, detours);
        }
        return untried;
    }

    [[CANFIELD_FLATTEN, CANFIELD_NOINLINE]] int search(const Board& board, int allowance) {
        budget_->spend_node();
        if (board.is_won()) return 0;

        // Step 1. Give up if the allowance is below the estimate, or a bound that is known.
        const int estimate = game_->estimate(board);
        if (estimate > allowance) return estimate;
        const auto index = known_.find(BoardKey(board));
        const Untried untried = recall(known_[index], board, allowance);
        if (untried.is_empty) return untried.others_need;
        const Places places = untried.places;
        int least = untried.others_need;

        // Step 2. Try each step, those up first.
        const auto wins = [&](const StepList& steps) {
            for (const Step step : steps) {
                if (game_->is_pointless(board, step)) continue;
                int needed = detour_of(board, step);
                if (needed <= allowance) {
                    needed += search(game_->after(board, step), allowance - needed);
                }
                least = std::min(least, needed);
                if (needed <= allowance) {
                    choices_.push_back(step);
                    return true;
                }
            }
            return false;
        };
        if (wins(game_->ups(board, places))) return least;
        if (allowance == 0) {
            least = 1;
        } else if (wins(game_->detours(board, places))) {
            return least;
        }

        // Step 3. Keep what has been proved, in place of the weakest bound.
        auto& bounds = known_[index].bounds;
        auto slot = std::ranges::find(bounds, board.waste_size, &Bound::waste_size);
        if (slot == bounds.end()) slot = std::ranges::min_element(bounds, {}, &Bound::detours);
        *slot = {board.waste_size, static_cast<std::uint8_t>(least)};
        return least;
    }

    const ShortGame* game_;
    Budget* budget_;
    TranspositionTable<Entry> known_;
    Route choices_;  // from the last to the first
};

}  // namespace canfield
