// Decides a position by way of other rules, under which the search is far smaller.
//
// A win under harder rules is a win, and a loss under easier rules is a loss. The other verdict
// proves nothing, and only ends that trial. Each trial has a head start. After that, one under
// harder rules takes turns with the real search, so that neither can hold the other up for long.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>

#include "search/any_deepening.h"
#include "search/schedule.h"

namespace canfield {

class Trials {
public:
    Trials(const Setup& setup, const Switches& switches, Budget& budget)
        : switches_(&switches), budget_(&budget) {
        const Rules& rules = setup.rules;
        const bool cautious = switches.caution && rules.has_real_hops() && !has_few_passes(setup);
        if (switches.easier_first && cautious) {
            Rules& easier = add(setup, Verdict::kLost, kGlanceAtEasier).rules;
            easier.runs = Runs::kAny;
            easier.spaces_from_waste = false;
        }
        // Few wins need a take-back.
        if (switches.take_backs_last && rules.take_back) {
            Setup& harder = add(setup, Verdict::kWon, kTurnForTakeBacks);
            harder.rules.take_back = false;
            harder.cautious = cautious;
        }
        if (cautious) add(setup, Verdict::kWon, kTurnForCaution).cautious = true;
        add(setup, std::nullopt, 0);
    }

    // Never unknown: only a limit ends the search without a verdict.
    Verdict decide() {
        for (;;) {
            Trial& trial = next();
            if (!trial.search) trial.search = search_of(trial.setup, *switches_, *budget_);
            const Nodes before = budget_->nodes();
            const Verdict verdict = trial.search->next_round();
            trial.spent += budget_->nodes() - before;
            if (verdict != Verdict::kUnknown && verdict == trial.proves.value_or(verdict)) {
                winner_ = trial.search.get();
                return verdict;
            }
            const bool has_had_its_glance =
                trial.proves == Verdict::kLost && trial.spent >= trial.head_start;
            if (verdict != Verdict::kUnknown || has_had_its_glance) {
                trial.search.reset();
                trial.is_over = true;
            }
        }
    }

    [[nodiscard]] Line line() const { return winner_->line(); }

private:
    static constexpr Nodes kGlanceAtEasier = 5000;
    static constexpr Nodes kTurnForCaution = 100'000;
    static constexpr Nodes kTurnForTakeBacks = 10'000'000;
    static constexpr std::size_t kMaxTrials = 4;

    struct Trial {
        Setup setup;
        std::optional<Verdict> proves;  // either, under the real rules
        Nodes head_start;
        Nodes spent = 0;
        bool is_over = false;
        std::unique_ptr<AnyDeepening> search;
    };

    Setup& add(const Setup& setup, std::optional<Verdict> proves, Nodes head_start) {
        return trials_[size_++].emplace(Trial{setup, proves, head_start}).setup;
    }

    // The first that is not ahead of the real search by its head start.
    Trial& next() {
        Trial& real = *trials_[size_ - 1];
        for (std::size_t index = 0; index + 1 < size_; ++index) {
            Trial& trial = *trials_[index];
            if (!trial.is_over && trial.spent < trial.head_start + real.spent) return trial;
        }
        return real;
    }

    const Switches* switches_;
    Budget* budget_;
    std::array<std::optional<Trial>, kMaxTrials> trials_;
    std::size_t size_ = 0;
    const AnyDeepening* winner_ = nullptr;
};

}  // namespace canfield
