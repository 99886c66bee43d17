// Quick looks for a win among the real columns, which prove nothing when they fail.
//
// A probe plays the cautious game, turns away from whatever the easier game can't settle soon, and
// starts again before long.
#pragma once

#include <algorithm>
#include <memory>

#include "games/column_game.h"
#include "search/depth_first.h"
#include "support/budget.h"

namespace canfield {

template <class V>
class Probes {
public:
    Probes(const Setup& setup, Context& context)
        : real_(&setup), cautious_(setup), context_(&context), impatient_(context.budget) {
        cautious_.cautious = true;
    }

    // Whether some probe wins within about this many nodes. `easier` may be null.
    bool win(Nodes nodes, AnySearch<V>* easier) {
        cautious_.goal = real_->goal;
        if (!search_ || impatient_.has_guessed) {
            const ColumnGame<V> game(cautious_, context_->switches);
            search_ = std::make_unique<Search<ColumnGame<V>>>(game, *context_);
        }
        impatient_.has_guessed = false;
        impatient_.patience = std::max(kLeastPatience, nodes / kQuestionsInARound);
        if (easier) {
            impatient_.prune_with(*easier);
            search_->prune_with(impatient_);
        }
        Verdict verdict = Verdict::kUnknown;
        const Nodes each = std::min(nodes, std::max(kShortestProbe, nodes / kProbesInARound));
        for (Nodes used = 0; used < nodes && verdict == Verdict::kUnknown; used += each) {
            context_->order.seed_thinning(used == 0 ? 0 : context_->budget.nodes());
            context_->order.build_sparingly(cards_can_wait() && probes_++ % 2 == 1);
            context_->budget.allow(each);
            verdict = search_->run(search_->game().start(), kNoMove);
        }
        context_->order.seed_thinning(0);
        context_->order.build_sparingly(false);
        return verdict == Verdict::kWon;
    }

    [[nodiscard]] const Search<ColumnGame<V>>& search() const { return *search_; }

private:
    static constexpr Nodes kLeastPatience = 100;
    static constexpr Nodes kQuestionsInARound = 100;
    static constexpr Nodes kShortestProbe = 2000;
    static constexpr Nodes kProbesInARound = 1000;

    // Whether a talon card that is passed over comes up again. Building it at once may then be a
    // needless risk or a head start, so the probes take turns.
    [[nodiscard]] bool cards_can_wait() const {
        return real_->rules.draw == 1 && real_->start.redeals_left > 0;
    }

    // Passes questions on, and guesses "lost" if the answer is long in coming.
    struct Impatient final : AnySearch<V> {
        explicit Impatient(Budget& spent_from) : budget(&spent_from) {}

        Verdict run(const StateOf<V>& start, Move led_here) override {
            const Nodes left = budget->left();
            if (left <= patience) return this->easier_->run(start, led_here);
            budget->allow(patience);
            const Verdict verdict = this->easier_->run(start, led_here);
            budget->allow(left - patience + budget->left());
            has_guessed |= verdict == Verdict::kUnknown;
            return verdict == Verdict::kWon ? Verdict::kWon : Verdict::kLost;
        }

        void forget_wins() override {}

        Budget* budget;
        Nodes patience = 0;
        bool has_guessed = false;
    };

    const Setup* real_;
    Setup cautious_;
    Context* context_;
    Impatient impatient_;
    int probes_ = 0;
    std::unique_ptr<Search<ColumnGame<V>>> search_;
};

}  // namespace canfield
