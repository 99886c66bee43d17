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
    Precedents(const Dominance<V>& pointers, const Switches& switches)
        : pointers_(pointers), is_on_(switches.subsumption) {}

    // Proofs only: a state that is still being searched may be won by way of one that it leads to.
    void add_loss(const Outline<V>& state) { lost_.add(state); }
    void add_win(const Outline<V>& state) { won_.add(state); }
    void forget_wins() { won_.clear(); }

    // If it isn't, `tried` gains the talon cards of a weaker pointer with which it is.
    [[nodiscard]] bool is_lost(const Outline<V>& state, Cards& tried) const {
        return lost_.template any_of<kLosses>(state.hash(), [&](const Outline<V>& lost) {
            if (!lost.leads_to(state) || !is_on_) return false;
            if (!V::counted) tried |= only_if(pointers_.is_on(), lost.turning());
            return reaches_as_much(lost, state);
        });
    }

    [[nodiscard]] bool is_won(const Outline<V>& state) const {
        return won_.template any_of<kWins>(state.hash(), [&](const Outline<V>& won) {
            return state.leads_to(won) && reaches_as_much(state, won) && is_on_;
        });
    }

private:
    static constexpr int kLosses = 4;
    static constexpr int kWins = 1;

    [[nodiscard]] bool reaches_as_much(const Outline<V>& state, const Outline<V>& other) const {
        if constexpr (V::counted) return pointers_.is_as_strong(state.turning(), other.turning());
        const Cards compared = other.turning() | only_if(!pointers_.is_on(), kAllCards);
        return !((state.turning() ^ other.turning()) & compared);
    }

    Recent<Outline<V>> lost_;
    Recent<Outline<V>> won_;
    Dominance<V> pointers_;
    bool is_on_;
};

// For games in which states seldom compare.
struct NoPrecedents {
    NoPrecedents(const auto& /*pointers*/, const Switches& /*switches*/) {}

    static void add_loss(const auto& /*state*/) {}
    static void add_win(const auto& /*state*/) {}
    static void forget_wins() {}
    static bool is_lost(const auto& /*state*/, Cards& /*tried*/) { return false; }
    static bool is_won(const auto& /*state*/) { return false; }
};

}  // namespace canfield
