// The latest states of each group to be proved lost or won, by which others are judged.
//
// Nearly all that subsumption can save is saved by the last few, so the rest are not kept.
#pragma once

#include "reductions/pointer_dominance.h"
#include "reductions/subsumption.h"
#include "support/recent.h"

namespace canfield {

template <class V>
class Precedents {
public:
    using Turning = typename Dominance<V>::Turning;

    Precedents(const Dominance<V>& pointers, const Switches& switches)
        : pointers_(pointers), is_on_(switches.subsumption) {}

    // Proofs only: a state that is still being searched may be won by way of one that it leads to.
    void add_loss(const Outline<V>& state) { lost_.add(state); }
    void add_win(const Outline<V>& state) { won_.add(state); }
    void forget_wins() { won_.clear(); }

    // If it isn't, `lost_with` may gain weaker pointers with which it is.
    [[nodiscard]] bool is_lost(const Outline<V>& state, Turning& lost_with) const {
        return lost_.template any_of<kLosses>(state.hash(), [&](const Outline<V>& lost) {
            return lost.leads_to(state) && is_on_ &&
                   pointers_.add_loss(lost_with, lost.turning(), state.turning());
        });
    }

    [[nodiscard]] bool is_won(const Outline<V>& state) const {
        return won_.template any_of<kWins>(state.hash(), [&](const Outline<V>& won) {
            return state.leads_to(won) && is_on_ &&
                   pointers_.is_as_strong(state.turning(), won.turning());
        });
    }

private:
    static constexpr int kLosses = 3;
    static constexpr int kWins = 1;

    Recent<Outline<V>> lost_;
    Recent<Outline<V>> won_;
    Dominance<V> pointers_;
    Switch<V> is_on_;
};

// For games in which states seldom compare.
struct NoPrecedents {
    NoPrecedents(const auto& /*pointers*/, const Switches& /*switches*/) {}

    static void add_loss(const auto& /*state*/) {}
    static void add_win(const auto& /*state*/) {}
    static void forget_wins() {}
    static bool is_lost(const auto& /*state*/, auto& /*lost_with*/) { return false; }
    static bool is_won(const auto& /*state*/) { return false; }
};

}  // namespace canfield
