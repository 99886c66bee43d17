// Iterative deepening: ever longer attempts at the exact game, pruned by ever tighter relaxations.
//
// Each round asks the tightest relaxation so far about the start, which proves most losses, and
// then tries the exact game afresh, along the plan that the relaxations have left. Every table
// outlives the rounds, so no proof is repeated, and the attempts grow without end, so the search
// is complete.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "budget.h"
#include "game.h"
#include "relaxation.h"
#include "search.h"

namespace canfield {

template <class V>
class Deepening {
public:
    Deepening(const Deal& deal, const Switches& switches, Budget& budget)
        : deal_(&deal),
          context_{switches, budget, {}},
          exact_(Game<V>(deal, switches), context_),
          stages_(deal.stock.draw() == 1 ? Stages(kStagesForDrawOne) : Stages(kStages)) {
        if (!switches.relaxations) stages_ = {};
    }

    Verdict run() {
        if (!context_.switches.deepening) {
            while (levels_ < stages_.size()) tighten();
            return attempt(exact_, kUnlimited);
        }
        Nodes nodes = kFirstAttempt;
        Verdict verdict = attempt(exact_, nodes);
        for (int round = 0; verdict == Verdict::kUnknown; ++round, nodes += nodes / 2) {
            if (levels_ < stages_.size() && round == stages_[levels_].round) tighten();
            if (levels_ > 0 && attempt(*tightest_, 4 * nodes) == Verdict::kLost) {
                return Verdict::kLost;
            }
            verdict = attempt(exact_, nodes);
        }
        return verdict;
    }

    [[nodiscard]] std::vector<Move> line() const { return exact_.line(); }

private:
    struct Stage {
        int round = 0;  // when its relaxation is brought in
        Level level;
    };
    using Stages = std::span<const Stage>;

    static constexpr Nodes kFirstAttempt = 100;
    static constexpr std::array<Stage, 6> kStages{
        {{0, {0}}, {2, {6}}, {4, {12}}, {6, {18}}, {10, {24}}, {14, {30}}}};
    // Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
    static constexpr std::array<Stage, 2> kStagesForDrawOne{{{0, {0}}, {2, {0, true}}}};

    template <class G>
    Verdict attempt(Search<G>& search, Nodes nodes) {
        context_.budget.allow(nodes);
        return search.run(deal_->start);
    }

    void tighten() {
        const Relaxation<V> game(*deal_, context_.switches, stages_[levels_].level);
        auto& added = relaxations_[levels_++].emplace(game, context_);
        if (tightest_) added.prune_with(*tightest_);
        exact_.prune_with(added);
        tightest_ = &added;
    }

    const Deal* deal_;
    Context context_;
    Search<Game<V>> exact_;
    Stages stages_;
    std::array<std::optional<Search<Relaxation<V>>>, kStages.size()> relaxations_;
    Search<Relaxation<V>>* tightest_ = nullptr;
    std::size_t levels_ = 0;
};

}  // namespace canfield
