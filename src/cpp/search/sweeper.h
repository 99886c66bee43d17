// When a search sweeps a state, and from which turn. A sweep may always be left out.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "packed/counted_passes.h"
#include "reductions/sweep.h"
#include "reductions/switches.h"
#include "support/zobrist.h"

namespace canfield {

template <class V>
class Sweeper {
public:
    // A game with free cards may have anonymous twins, so it is never swept.
    Sweeper(const auto& game, const Switches& switches)
        : setup_(&game.setup()),
          passes_(game.passes()),
          is_on_(switches.sweep && game.ordered_talon(game.start()) == setup_->start.talon) {}

    [[nodiscard]] bool is_lost(const StateOf<V>& state) {
        return is_lost(state, state.places.stock, passes_.redeals_left(state.pointer));
    }

    // Whether all of `cards` are in the talon, and turning to the first of them loses.
    [[nodiscard]] bool come_too_late(const StateOf<V>& state, Cards cards) {
        const Cards ahead = cards & state.reach.cards();
        // A lone card's own state is about as quick to sweep.
        if ((cards & ~state.talon) || std::has_single_bit(only_if(ahead, cards))) return false;
        const int turned = count(setup_->talon.up_to_first(ahead ? ahead : cards));
        const Places stock = state.places.all() >> turned << turned;
        return is_lost(state, stock, passes_.redeals_left(state.pointer) - !ahead);
    }

    // For when the goal has been raised.
    void forget_wins() { hopeful_.clear(); }

private:
    // Over more passes than two, nearly anything may happen.
    static constexpr int kMostRedeals = 1;
    static constexpr std::uint32_t kHashes = 1 << 12;

    bool is_lost(const StateOf<V>& state, Places stock, int redeals) {
        if (!is_on_ || redeals > kMostRedeals || has_space(state)) return false;
        // States that differ only in which twins were played, or by a few turns, mostly fare alike.
        // So once one has got through a sweep, the others are spared theirs.
        const Cards time = state.reserve_size + 16 * (redeals + 2 * (first_index(stock) / 4));
        const std::uint32_t hash = zobrist(tally(state.columns) | time << kPackSize,
                                           state.foundations ^ tally(state.roots) << 8);
        const auto tag = static_cast<std::uint16_t>(hash / kHashes);
        if (hopeful_.empty()) hopeful_.resize(kHashes);  // many searches never get this far
        std::uint16_t& hopeful = hopeful_[hash % kHashes];
        if (hopeful == tag) return false;
        if (!Sweep<V>::may_win(*setup_, state, stock, redeals)) return true;
        hopeful = tag;
        return false;
    }

    const Setup* setup_;
    CountedPasses passes_;
    bool is_on_;
    std::vector<std::uint16_t> hopeful_;
};

// For unlimited passes.
struct NoSweeper {
    NoSweeper(const auto& /*game*/, const Switches& /*switches*/) {}

    static void forget_wins() {}
    static bool is_lost(const auto& /*state*/) { return false; }
    static bool come_too_late(const auto& /*state*/, Cards /*cards*/) { return false; }
};

}  // namespace canfield
