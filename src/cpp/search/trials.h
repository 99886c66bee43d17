// Decides a position by way of other rules, under which the search is far smaller.
//
// The trials run one after another, with a head start. After that they take turns with the real
// search, so that neither can hold the other up for long. What each proves is up to trial.h, so
// nothing here bears on verdicts.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "search/schedule.h"
#include "search/trial.h"

namespace canfield {

class Trials {
public:
    Trials(const Setup& setup, const Switches& switches, Budget& budget)
        : switches_(&switches), budget_(&budget) {
        const Rules& rules = setup.rules;
        const bool few_passes = has_few_passes(setup);
        const bool is_last_pass = few_passes && setup.start.redeals_left == 0;
        // Where the passes leave few deals winnable, a loss is looked for first, and at length.
        const bool mostly_lost = is_last_pass || (few_passes && rules.draw > 1);
        const bool cautious = switches.caution && rules.has_real_hops() && !is_last_pass;
        if (switches.easier_first && rules.has_real_hops() && (!few_passes || mostly_lost)) {
            Rules easier = rules;
            easier.runs = Runs::kAny;
            easier.spaces_from_waste = false;
            add(setup, easier, Caution::kNone, mostly_lost ? kTurnForEasier : kGlanceAtEasier);
        }
        // Few wins need a take-back. With hops, take-backs drown the search of a winnable ending.
        if (switches.take_backs_last && rules.take_back &&
            (rules.has_real_hops() || !mostly_lost)) {
            Rules harder = rules;
            harder.take_back = false;
            add(setup, harder, cautious ? Caution::kCautious : Caution::kNone, kTurnForTakeBacks);
        }
        if (cautious && few_passes && !mostly_lost)
            add(setup, rules, Caution::kHasty, kTurnForCaution);
        if (cautious) add(setup, rules, Caution::kCautious, kTurnForCaution);
        add(setup, rules, Caution::kNone, 0);  // the real search, which is never over
    }

    // Never unknown: only a limit ends the search without a verdict.
    Verdict decide() {
        for (;;) {
            const bool is_its_turn = spent_on_trials_ < head_starts_[current_] + spent_on_real_;
            const bool is_real = !is_its_turn || current_ == size_ - 1;
            // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the first `size_` are all there
            Trial& trial = *trials_[is_real ? size_ - 1 : current_];
            const Nodes before = budget_->nodes();
            const Verdict verdict = trial.next_round(*switches_, *budget_);
            (is_real ? spent_on_real_ : spent_on_trials_) += budget_->nodes() - before;
            if (verdict != Verdict::kUnknown) {
                winner_ = &trial;
                return verdict;
            }
            // A trial for a loss gets only its head start.
            if (!trial.proves_wins() && spent_on_trials_ >= head_starts_[current_]) trial.give_up();
            if (trial.is_over()) ++current_;
        }
    }

    [[nodiscard]] Line line() const { return winner_->line(); }

private:
    static constexpr Nodes kGlanceAtEasier = 5000;
    static constexpr Nodes kTurnForEasier = 1'000'000;
    static constexpr Nodes kTurnForCaution = 100'000;
    static constexpr Nodes kTurnForTakeBacks = 10'000'000;
    static constexpr std::size_t kMaxTrials = 4;

    void add(const Setup& real, const Rules& rules, Caution caution, Nodes head_start) {
        trials_[size_].emplace(real, rules, caution);
        head_starts_[size_++] = head_start;
    }

    const Switches* switches_;
    Budget* budget_;
    std::array<std::optional<Trial>, kMaxTrials> trials_;
    std::array<Nodes, kMaxTrials> head_starts_{};
    std::size_t size_ = 0;
    std::size_t current_ = 0;
    Nodes spent_on_trials_ = 0;
    Nodes spent_on_real_ = 0;
    const Trial* winner_ = nullptr;
};

}  // namespace canfield
