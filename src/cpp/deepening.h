// Iterative deepening: short attempts at the exact game, pruned by ever tighter relaxations.
//
// Each round asks the tightest relaxation so far about the start, which proves most losses, and
// then tries the exact game twice, in the usual order and shuffled. Every table outlives the
// rounds, so no proof is repeated, and the budget grows without end, so the search is complete.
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
          context_{switches, budget, MoveOrder(deal.start.columns)},
          exact_(Game<V>(deal, switches), context_) {}

    Verdict run() {
        Nodes nodes = kFirstAttempt;
        Verdict verdict = attempt(exact_, nodes);
        for (int round = 0; verdict == Verdict::kUnknown; ++round, nodes += nodes / 2) {
            if (round % kRoundsPerLevel == 0) tighten();
            if (levels_ > 0 && attempt(*relaxations_[levels_ - 1], 4 * nodes) == Verdict::kLost) {
                return Verdict::kLost;
            }
            verdict = attempt(exact_, nodes);
            if (verdict == Verdict::kUnknown) {
                verdict = attempt(exact_, nodes, context_.switches.restarts);
            }
        }
        return verdict;
    }

    [[nodiscard]] std::vector<Move> line() const { return exact_.line(); }

private:
    static constexpr Nodes kFirstAttempt = 100;
    static constexpr int kRoundsPerLevel = 2;
    static constexpr std::array<Level, 4> kLevels{{{0}, {6}, {12}, {18}}};
    // Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
    static constexpr std::array<Level, 2> kLevelsForDrawOne{{{0}, {0, true}}};

    template <class G>
    Verdict attempt(Search<G>& search, Nodes nodes, bool shuffled = false) {
        context_.budget.allow(nodes);
        return search.run(deal_->start, shuffled);
    }

    void tighten() {
        const auto levels = deal_->stock.draw() == 1 ? std::span<const Level>(kLevelsForDrawOne)
                                                     : std::span<const Level>(kLevels);
        if (!context_.switches.relaxations || levels_ == levels.size()) return;
        auto& added = relaxations_[levels_].emplace(
            Relaxation<V>(*deal_, context_.switches, levels[levels_]), context_);
        if (levels_ > 0) added.prune_with(*relaxations_[levels_ - 1]);
        exact_.prune_with(added);
        ++levels_;
    }

    const Deal* deal_;
    Context context_;
    Search<Game<V>> exact_;
    std::array<std::optional<Search<Relaxation<V>>>, kLevels.size()> relaxations_;
    std::size_t levels_ = 0;
};

}  // namespace canfield
