// The second search, which writes out why a position is lost for a separate program to check.
#pragma once

#include <string>

#include "rules/position.h"
#include "rules/rules.h"
#include "support/budget.h"
#include "support/verdict.h"

namespace canfield {

struct Certificate {
    Verdict verdict = Verdict::kUnknown;
    Limit limit = Limit::kNone;
    bool is_too_large = false;  // for the checker, so that the search gave up
    std::string states;  // of a loss: one on each line, as docs/reference/formats.md has them
};

// Its states keep the real columns if the rules restrict runs or spaces, and count the passes if
// the rules do. So lift whichever of those the loss doesn't need.
Certificate certify(const Position& position, const Rules& rules, const Limits& limits,
                    const Interrupted& interrupted);

}  // namespace canfield
