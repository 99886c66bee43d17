// Limits that several searches share, one after another.
#pragma once

#include <chrono>
#include <new>

#include "support/budget.h"

namespace canfield {

class SharedLimits {
public:
    explicit SharedLimits(const Limits& limits) : limits_(limits) {}

    [[nodiscard]] Nodes nodes() const { return nodes_; }
    void spend(Nodes nodes) { nodes_ += nodes; }

    // The limits for the next search.
    [[nodiscard]] Limits left() const {
        Limits left = limits_;
        left.max_nodes -= nodes_;
        const std::chrono::duration<double> elapsed = Clock::now() - started_;
        if (left.seconds) *left.seconds -= elapsed.count();
        // A short search never looks at the clock.
        if (left.seconds && *left.seconds <= 0) left.max_nodes = 0;
        return left;
    }

private:
    using Clock = std::chrono::steady_clock;

    Limits limits_;
    Clock::time_point started_ = Clock::now();
    Nodes nodes_ = 0;
};

// Runs `action` until it ends or a limit is hit.
template <class Action>
void within_limits(Action action) {
    try {
        action();
    } catch (const LimitReached&) {    // NOLINT(bugprone-empty-catch): the result says so
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the machine's own limit
    }
}

}  // namespace canfield
