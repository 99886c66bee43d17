// Decides a position by way of other rules, under which the search is far smaller.
//
// A win under harder rules is a win, and a loss under easier rules is a loss. The other verdict
// proves nothing, and only ends that trial. The trials run one after another, with a head start.
// After that they take turns with the real search, so that neither can hold the other up for long.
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
        const bool few_passes = has_few_passes(setup);
        // Where the passes leave few deals winnable, a trial for a win is mostly wasted.
        const bool mostly_lost = few_passes && (rules.draw > 1 || setup.start.redeals_left == 0);
        const bool cautious = switches.caution && rules.has_real_hops() && !mostly_lost;
        if (switches.easier_first && rules.has_real_hops() && !few_passes) {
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
        if (cautious && few_passes) {
            Setup& harder = add(setup, Verdict::kWon, kTurnForCaution);
            harder.cautious = harder.hasty = true;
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
            (trial.proves ? spent_on_trials_ : spent_on_real_) += budget_->nodes() - before;
            if (verdict != Verdict::kUnknown && verdict == trial.proves.value_or(verdict)) {
                winner_ = trial.search.get();
                return verdict;
            }
            const bool has_had_its_glance =
                trial.proves == Verdict::kLost && spent_on_trials_ >= trial.head_start;
            if (verdict != Verdict::kUnknown || has_had_its_glance) {
                trial.search.reset();
                ++current_;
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
        Trial(const Setup& its_setup, std::optional<Verdict> if_found, Nodes nodes)
            : setup(its_setup), proves(if_found), head_start(nodes) {}

        Setup setup;
        std::optional<Verdict> proves;  // either, under the real rules
        Nodes head_start;
        std::unique_ptr<AnyDeepening> search;
    };

    Setup& add(const Setup& setup, std::optional<Verdict> proves, Nodes head_start) {
        return trials_[size_++].emplace(setup, proves, head_start).setup;
    }

    Trial& next() {
        // NOLINTBEGIN(bugprone-unchecked-optional-access): the first `size_` are all there
        const bool is_its_turn = spent_on_trials_ < trials_[current_]->head_start + spent_on_real_;
        return *trials_[is_its_turn ? current_ : size_ - 1];
        // NOLINTEND(bugprone-unchecked-optional-access)
    }

    const Switches* switches_;
    Budget* budget_;
    std::array<std::optional<Trial>, kMaxTrials> trials_;
    std::size_t size_ = 0;
    std::size_t current_ = 0;
    Nodes spent_on_trials_ = 0;
    Nodes spent_on_real_ = 0;
    const AnyDeepening* winner_ = nullptr;
};

}  // namespace canfield
