// What was found for one position, and for many.
#pragma once

#include <cstdint>
#include <vector>

#include "literal/solution.h"
#include "rules/board.h"
#include "support/budget.h"
#include "support/verdict.h"

namespace canfield {

struct Result {
    Verdict verdict = Verdict::kUnknown;
    std::uint8_t cards = 0;      // on the foundations after the solution
    bool optimal = false;        // whether no line gets more there
    Limit limit = Limit::kNone;  // the one that left the verdict or the best score open
    std::uint8_t replayed_cards =
        0;  // those that a replay left up, if there was one and it was legal
    Nodes nodes = 0;
    Route route;
    Solution solution;  // the route, written out
};

// Results field by field, as arrays want them.
struct ResultArrays {
    explicit ResultArrays(const std::vector<Result>& results);

    std::vector<Verdict> verdicts;
    std::vector<Nodes> nodes;
    std::vector<Limit> limits;
    std::vector<std::uint8_t> cards;
    std::vector<std::uint8_t> optimal;
    std::vector<std::uint8_t> replayed_cards;
    Lines lines;
};

}  // namespace canfield
