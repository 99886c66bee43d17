// A search under other rules, or with caution, that says only what holds in the real game.
//
// Nothing else can make a setup that drops moves, and a trial lets out neither its setup nor its
// search. So the loss of such a game has no way to a caller.
#pragma once

#include <memory>
#include <type_traits>

#include "rules/comparison.h"
#include "search/any_deepening.h"

namespace canfield {

class Trial {
public:
    Trial(const Setup& real, const Rules& rules, Caution caution)
        : setup_(real, rules, caution),
          proves_wins_(carries_over(Verdict::kWon, rules, real.rules)),
          proves_losses_(carries_over(Verdict::kLost, rules, real.rules) && !setup_.is_cautious()) {
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() = default;

    [[nodiscard]] bool proves_wins() const { return proves_wins_; }

    // Whether it has ended with a verdict that proves nothing, or has been given up.
    [[nodiscard]] bool is_over() const { return is_over_; }

    // Searches for a while. The verdict is the real game's.
    Verdict next_round(const Switches& switches, Budget& budget) {
        if (!search_) search_ = search_of(setup_, switches, budget);
        const Verdict verdict = search_->next_round();
        if (verdict == Verdict::kUnknown) return verdict;
        if (verdict == Verdict::kWon ? proves_wins_ : proves_losses_) return verdict;
        give_up();
        return Verdict::kUnknown;
    }

    void give_up() {
        search_.reset();
        is_over_ = true;
    }

    // The line that the last round won by.
    [[nodiscard]] Line line() const { return search_->line(); }

private:
    Setup setup_;
    bool proves_wins_;
    bool proves_losses_;
    bool is_over_ = false;
    std::unique_ptr<AnyDeepening> search_;
};

static_assert(!std::is_constructible_v<Setup, Setup, Rules, Caution>,
              "only a trial may make a setup that drops moves");

}  // namespace canfield
