// The search of one position, whatever its rules.
#pragma once

#include <memory>

#include "games/level.h"
#include "packed/move.h"
#include "reductions/switches.h"
#include "rules/setup.h"
#include "support/budget.h"
#include "support/verdict.h"

namespace canfield {

class AnyDeepening {
public:
    static constexpr int kEndless = -1;

    AnyDeepening() = default;
    AnyDeepening(const AnyDeepening&) = delete;
    AnyDeepening& operator=(const AnyDeepening&) = delete;
    virtual ~AnyDeepening() = default;

    // Gives up after this many rounds. May be called again once the setup's goal has been raised.
    virtual Verdict run(int rounds) = 0;

    // The line that the last run won by.
    [[nodiscard]] virtual Line line() const = 0;

    // For tests: the verdict of one relaxation alone.
    virtual Verdict run_relaxed(Level level) = 0;
};

// `Linked` and `Counted` must suit the setup's rules. Each pair has a file in variants/, so that
// they compile side by side.
template <bool Linked, bool Counted>
std::unique_ptr<AnyDeepening> make_deepening(const Setup& setup, const Switches& switches,
                                             Budget& budget);

}  // namespace canfield
