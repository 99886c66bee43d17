// Iterative deepening: ever longer attempts at the exact game, pruned by ever tighter relaxations.
//
// Each round asks the tightest relaxation so far about the start, which proves most losses, and
// then tries the exact game afresh, along the guide that the relaxations have left. Every proof
// outlives the rounds, so none is repeated, and the attempts grow without end, so the search
// is complete.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

#include "games/column_game.h"
#include "games/timeline.h"
#include "search/any_deepening.h"
#include "search/depth_first.h"
#include "search/probes.h"
#include "search/schedule.h"

namespace canfield {

template <class V>
class Deepening final : public AnyDeepening {
public:
    Deepening(const Setup& setup, const Switches& switches, Budget& budget)
        : context_{switches, budget, {}},
          exact_(Exact(setup, switches), context_),
          stages_(schedule(setup, switches)) {
        if constexpr (V::linked) {
            if (switches.probes && setup.rules.runs != Runs::kWhole) {
                probes_ = std::make_unique<Probes<V>>(setup, context_);
            }
        }
    }

    Verdict run(int rounds) override {
        for (std::size_t level = 0; level < levels_; ++level) relaxations_[level]->forget_wins();
        if (!context_.switches.deepening) {
            while (levels_ < stages_.size()) tighten();
            return attempt(exact_, rounds == kEndless ? kUnlimited : kFirstAttempt);
        }
        Nodes nodes = kFirstAttempt;
        Verdict verdict = attempt_exact(nodes);
        for (int round = 0; verdict == Verdict::kUnknown && round != rounds; ++round) {
            while (levels_ < stages_.size() && round == stages_[levels_].round) tighten();
            const Nodes for_a_loss = probes_ ? nodes : 4 * nodes;
            if (levels_ > 0 && attempt(*tightest(), for_a_loss) == Verdict::kLost) {
                return Verdict::kLost;
            }
            verdict = attempt_exact(nodes);
            nodes += nodes / 2;
        }
        return verdict;
    }

    [[nodiscard]] Line line() const override {
        if constexpr (V::linked) {
            if (won_by_probe_) return probes_->search().line();
        }
        return exact_.line();
    }

    Verdict run_relaxed(Level level) override { return attempt(*search_of(level), kUnlimited); }

private:
    using Exact = std::conditional_t<V::linked, ColumnGame<V>, SetGame<V>>;
    using MaybeProbes = std::conditional_t<V::linked, std::unique_ptr<Probes<V>>, std::false_type>;

    static constexpr Nodes kFirstAttempt = 100;
    static constexpr Nodes kProbeNodesPerExactNode = 4;

    [[nodiscard]] AnySearch<V>* tightest() const {
        return levels_ > 0 ? relaxations_[levels_ - 1].get() : nullptr;
    }

    Verdict attempt(AnySearch<V>& search, Nodes nodes) {
        context_.budget.allow(nodes);
        return search.run(exact_.game().start(), kNoMove);
    }

    Verdict attempt_exact(Nodes nodes) {
        if constexpr (V::linked) {
            won_by_probe_ = probes_ && probes_->win(nodes, tightest());
            if (won_by_probe_) return Verdict::kWon;
            if (probes_) nodes /= kProbeNodesPerExactNode;
        }
        return attempt(exact_, nodes);
    }

    void tighten() {
        std::unique_ptr<AnySearch<V>> added = search_of(stages_[levels_].level);
        if (levels_ > 0) added->prune_with(*tightest());
        exact_.prune_with(*added);
        relaxations_[levels_++] = std::move(added);
    }

    std::unique_ptr<AnySearch<V>> search_of(Level level) {
        const Setup& setup = exact_.game().setup();
        const Switches& switches = context_.switches;
        if constexpr (V::counted) {
            if (level.timeline) {
                return std::make_unique<Search<Timeline<V>>>(Timeline<V>(setup, switches, level),
                                                             context_);
            }
        }
        return std::make_unique<Search<Relaxation<V>>>(Relaxation<V>(setup, switches, level),
                                                       context_);
    }

    Context context_;
    Search<Exact> exact_;
    MaybeProbes probes_;
    bool won_by_probe_ = false;
    Stages stages_;
    std::array<std::unique_ptr<AnySearch<V>>, kMaxStages> relaxations_;
    std::size_t levels_ = 0;
};

template <bool Linked, bool Counted>
std::unique_ptr<AnyDeepening> make_deepening(const Setup& setup, const Switches& switches,
                                             Budget& budget) {
    return with_variant<Linked, Counted>(
        setup.rules, [&]<class V>(V) -> std::unique_ptr<AnyDeepening> {
            return std::make_unique<Deepening<V>>(setup, switches, budget);
        });
}

}  // namespace canfield
