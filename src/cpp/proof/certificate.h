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
    std::string states;  // of a loss: one on each line, as docs/reference/formats.md has them
};

// For a game in which any run may move, any card may fill a space, and the passes are unlimited.
Certificate certify(const Position& position, const Rules& rules, const Limits& limits,
                    const Interrupted& interrupted);

}  // namespace canfield
