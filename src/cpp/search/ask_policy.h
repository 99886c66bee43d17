// When to ask the easier game about a state.
//
// An answer of "lost" saves a whole branch, and one of "won" is wasted. So a search asks once a
// state has cost enough and has enough left to try, and sooner if it was reached by a suspect: a
// move that led to a loss the last time that it was asked about. While the answers keep being
// "won", it asks less and less. None of this bears on verdicts: any question may be left unasked.
#pragma once

#include "packed/move.h"
#include "reductions/switches.h"
#include "support/budget.h"

namespace canfield {

class AskPolicy {
public:
    struct Stakes {
        Nodes spent;  // on the state so far
        int untried;
        int reserve_size;
    };

    explicit AskPolicy(const Switches& switches)
        : keeps_suspects_(switches.suspects), step_(switches.back_off ? kFirstBar : 0) {}

    [[nodiscard]] bool is_suspect(Move move) const { return suspects_.contains(move); }

    // A rough guess at what the state has yet to cost. Its form and numbers were fitted.
    [[nodiscard]] bool is_worth_asking(Move led_here, const Stakes& stakes) const {
        const auto [spent, untried, reserve_size] = stakes;
        const Nodes for_each = spent + only_if(is_suspect(led_here), kNodesForASuspect);
        return for_each * untried * untried * (reserve_size + 2) >= bar_;
    }

    void note_loss_after(Move move) {
        if (keeps_suspects_) suspects_.add(move);
        bar_ = step_;
    }

    void note_win_after(Move move) {
        suspects_.remove(move);
        bar_ += step_;
    }

private:
    static constexpr Nodes kFirstBar = 64;
    static constexpr Nodes kNodesForASuspect = 16;

    bool keeps_suspects_;
    Nodes step_;
    Nodes bar_ = step_;
    Moves suspects_;
};

}  // namespace canfield
