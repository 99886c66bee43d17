// When to ask the easier game about a state.
//
// An answer of "lost" saves a whole branch, and one of "won" is wasted. So a search asks after a
// move has failed, or at once if the state was reached by a suspect: a move that led to a loss the
// last time that it was asked about. While the answers keep being "won", it asks less and less.
// None of this bears on verdicts, since any question may be left unasked.
#pragma once

#include <cstdint>

#include "packed/move.h"
#include "reductions/switches.h"

namespace canfield {

class AskPolicy {
public:
    explicit AskPolicy(const Switches& switches)
        : keeps_suspects_(switches.suspects), backs_off_(switches.back_off) {}

    [[nodiscard]] bool is_suspect(Move move) const { return suspects_.contains(move); }

    // Call once for each chance to ask.
    bool is_worth_asking() {
        return wins_in_a_row_ <= kPatience || ++chances_ % (1 + wins_in_a_row_ / kPatience) == 0;
    }

    void note_loss_after(Move move) {
        if (keeps_suspects_) suspects_.add(move);
        wins_in_a_row_ = 0;
    }

    void note_win_after(Move move) {
        suspects_.remove(move);
        if (backs_off_) ++wins_in_a_row_;
    }

private:
    static constexpr std::uint32_t kPatience = 4;

    bool keeps_suspects_;
    bool backs_off_;
    Moves suspects_;
    std::uint32_t wins_in_a_row_ = 0;
    std::uint32_t chances_ = 0;
};

}  // namespace canfield
