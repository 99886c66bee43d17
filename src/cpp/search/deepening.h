// Iterative deepening: ever longer attempts at the exact game, pruned by ever tighter relaxations.
//
// Each round asks the tightest relaxation so far about the start, which proves most losses, and
// then tries the exact game afresh, along the guide that the relaxations have left. Every proof
// outlives the rounds, so none is repeated, and the attempts grow without end, so the search
// is complete.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include "games/column_game.h"
#include "games/set_game.h"
#include "search/any_deepening.h"
#include "search/depth_first.h"
#include "search/relaxations.h"
#include "search/schedule.h"

namespace canfield {

template <class V>
class Deepening final : public AnyDeepening {
public:
    Deepening(const Setup& setup, const Switches& switches, Budget& budget)
        : context_{switches, budget, {}},
          exact_(Exact(setup, switches), context_),
          start_(exact_.game().start()),
          relaxations_(setup, context_),
          schedule_(schedule(setup, switches)) {}

    Verdict next_round() override {
        const int round = round_++;
        if (!context_.switches.deepening) {
            tighten_up_to(kLastRound);
            return attempt(exact_, round == kOpening ? kFirstAttempt : kUnlimited);
        }
        if (round == kOpening) {
            const bool has_dashed = starts_with_a_dash(exact_.game().setup(), context_.switches);
            return has_dashed ? Verdict::kUnknown : attempt(exact_, kFirstAttempt);
        }
        tighten_up_to(round);
        const Nodes nodes = std::exchange(nodes_, nodes_ + nodes_ / 2);
        context_.order.build_sparingly(is_sparing(schedule_.sparing, round));
        if (AnySearch<V>* const easier = relaxations_.tightest()) {
            const RelaxedVerdict verdict = attempt(*easier, 4 * nodes);
            const bool waits = verdict == RelaxedVerdict::kUnknown && schedule_.awaits_relaxations;
            if (verdict == RelaxedVerdict::kLost || waits) return proved_by(verdict);
        }
        return attempt(exact_, nodes);
    }

    void start_again() override {
        relaxations_.forget_wins();
        round_ = kOpening;
        nodes_ = schedule_.first_round;
    }

    [[nodiscard]] Line line() const override { return exact_.line(start_); }

    RelaxedVerdict run_relaxed(Level level) override {
        relaxations_.add(level);
        relaxations_.play_out_wraps();
        return attempt(*relaxations_.tightest(), kUnlimited);
    }

private:
    using Exact = std::conditional_t<V::linked, ColumnGame<V>, SetGame<V>>;

    static_assert(std::is_same_v<AnswerOf<RelaxationOf<V>>, RelaxedVerdict> &&
                      !std::is_convertible_v<RelaxedVerdict, Verdict>,
                  "the win of a relaxation must not pass for a verdict");

    static constexpr int kOpening = -1;  // a look at the exact game alone, before round 0
    static constexpr int kLastRound = std::numeric_limits<int>::max();
    static constexpr Nodes kFirstAttempt = 100;

    template <class Answer>
    Answer attempt(AnySearch<V, Answer>& search, Nodes nodes) {
        context_.budget.allow(nodes);
        return search.run(start_, kNoMove);
    }

    void tighten_up_to(int round) {
        if (round == kRoundForWraps || round == kLastRound) relaxations_.play_out_wraps();
        for (; stage_ < schedule_.stages.size(); ++stage_) {
            const Stage& stage = schedule_.stages[stage_];
            if (stage.round > round) return;
            if (is_switched_on(stage.level, context_.switches)) {
                exact_.prune_with(relaxations_.add(stage.level));
            }
        }
    }

    Context context_;
    Search<Exact> exact_;
    StateOf<V> start_;
    Relaxations<V> relaxations_;
    Schedule schedule_;
    std::size_t stage_ = 0;
    int round_ = kOpening;
    Nodes nodes_ = schedule_.first_round;
};

template <bool Counted, bool Usual>
std::unique_ptr<AnyDeepening> make_deepening(const Setup& setup, const Switches& switches,
                                             Budget& budget) {
    const auto make = [&]<class V>(V) -> std::unique_ptr<AnyDeepening> {
        return std::make_unique<Deepening<V>>(setup, switches, budget);
    };
    if constexpr (!Usual) {
        if (setup.rules.needs_links()) return with_variant<true, Counted>(setup.rules, make);
    }
    return with_variant<false, Counted, Usual>(setup.rules, make);
}

}  // namespace canfield
