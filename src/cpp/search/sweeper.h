// When a search sweeps a state, and from which turn. A sweep may always be left out.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "packed/counted_passes.h"
#include "reductions/sleep.h"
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
          is_on_(switches.sweep && game.ordered_talon(game.start()) == setup_->start.talon),
          heeds_sleep_(switches.sleep && switches.sleep_in_sweeps) {}

    [[nodiscard]] bool is_lost(const StateOf<V>& state, const Moves& asleep) {
        return is_lost(state, {state.places.stock, passes_.redeals_left(state.pointer), asleep});
    }

    // Whether all of `cards` are in the talon, and turning to the first of them loses.
    [[nodiscard]] bool come_too_late(const StateOf<V>& state, Cards cards, const Moves& failed,
                                     const Moves& asleep) {
        const Cards ahead = cards & state.reach.cards();
        // A lone card's own state is about as quick to sweep.
        if ((cards & ~state.talon) || std::has_single_bit(only_if(ahead, cards))) return false;
        const Cards up_to_first = setup_->talon.up_to_first(ahead ? ahead : cards);
        const int turned = count(up_to_first);
        const Cards still_to_come = state.talon & ~turned_past(state, up_to_first, !ahead);
        const Moves fall_asleep = failed.without(undoable<V>(state, setup_->reserve_top(state)))
                                      .without({still_to_come, still_to_come});
        return is_lost(state, {state.places.all() >> turned << turned,
                               passes_.redeals_left(state.pointer) - !ahead, asleep | fall_asleep});
    }

    // For when the goal has been raised.
    void forget_wins() { hopeful_.clear(); }

private:
    static constexpr std::uint32_t kHashes = 1 << 12;

    // Over more passes, nearly anything may happen.
    [[nodiscard]] int most_redeals() const { return setup_->rules.draw == 1 ? 2 : 1; }

    // The moves that no turn wakes, and that could not close a ring of real columns.
    [[nodiscard]] Moves sound_asleep(const StateOf<V>& state, const Moves& asleep) const {
        if (!heeds_sleep_ || state.reserve_size == 0) return {};
        const Cards shifting = only_if(setup_->rules.draw > 1, state.talon);
        const bool runs_hop = V::linked && setup_->rules.runs == Runs::kAny;
        return asleep.without({shifting, shifting | only_if(runs_hop, ~state.talon)});
    }

    bool is_lost(const StateOf<V>& state, SweepStart start) {
        if (!is_on_ || start.redeals > most_redeals() || has_space(state)) return false;
        start.asleep = sound_asleep(state, start.asleep);
        // States that differ only in which twins were played, or by a few turns, mostly fare alike.
        // So once one has got through a sweep, the others are spared theirs.
        const Cards time =
            state.reserve_size + 16 * (start.redeals + 4 * (first_index(start.stock) / 4));
        const std::uint32_t hash = zobrist(
            tally(state.columns) | time << kPackSize,
            state.foundations ^ tally(state.roots) << 8 ^ tally(start.asleep.cards()) << 11);
        const auto tag = static_cast<std::uint16_t>(hash / kHashes);
        if (hopeful_.empty()) hopeful_.resize(kHashes);  // many searches never get this far
        std::uint16_t& hopeful = hopeful_[hash % kHashes];
        if (hopeful == tag) return false;
        if (!Sweep<V>::may_win(*setup_, state, start)) return true;
        hopeful = tag;
        return false;
    }

    const Setup* setup_;
    CountedPasses passes_;
    bool is_on_;
    bool heeds_sleep_;
    std::vector<std::uint16_t> hopeful_;
};

// For unlimited passes.
struct NoSweeper {
    NoSweeper(const auto& /*game*/, const Switches& /*switches*/) {}

    static void forget_wins() {}
};

}  // namespace canfield
