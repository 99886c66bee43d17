// The search of one position, whatever its rules.
#pragma once

#include <memory>

#include "games/level.h"
#include "packed/move.h"
#include "reductions/usual.h"
#include "rules/setup.h"
#include "support/budget.h"
#include "support/verdict.h"

namespace canfield {

class AnyDeepening {
public:
    AnyDeepening() = default;
    AnyDeepening(const AnyDeepening&) = delete;
    AnyDeepening& operator=(const AnyDeepening&) = delete;
    virtual ~AnyDeepening() = default;

    // Searches for a while. Each round is longer than the one before.
    virtual Verdict next_round() = 0;

    // For when the setup's goal has been raised: back to the first round, with the losses kept.
    virtual void start_again() = 0;

    // The line that the last round won by.
    [[nodiscard]] virtual Line line() const = 0;

    // The verdict of one more relaxation, which those before it prune.
    virtual RelaxedVerdict run_relaxed(Level level) = 0;
};

// `Counted` and `Usual` must suit the arguments. Each case has a file in variants/, so that they
// compile side by side.
template <bool Counted, bool Usual = false>
std::unique_ptr<AnyDeepening> make_deepening(const Setup& setup, const Switches& switches,
                                             Budget& budget);

inline std::unique_ptr<AnyDeepening> search_of(const Setup& setup, const Switches& switches,
                                               Budget& budget) {
    if (is_usual(setup, switches)) return make_deepening<false, true>(setup, switches, budget);
    const auto make = setup.rules.passes ? make_deepening<true> : make_deepening<false>;
    return make(setup, switches, budget);
}

}  // namespace canfield
