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
    std::uint8_t cards = 0;  // on the foundations after the solution
    bool optimal = false;    // whether no line gets more there
    Nodes nodes = 0;
    Route route;
    Solution solution;  // the route, written out
};

// Results field by field, as arrays want them.
struct ResultArrays {
    explicit ResultArrays(const std::vector<Result>& results) {
        for (const Result& result : results) {
            verdicts.push_back(result.verdict);
            nodes.push_back(result.nodes);
            cards.push_back(result.cards);
            optimal.push_back(result.optimal);
            moves.insert(moves.end(), result.solution.begin(), result.solution.end());
            bounds.push_back(static_cast<std::uint32_t>(moves.size()));
        }
    }

    std::vector<Verdict> verdicts;
    std::vector<Nodes> nodes;
    std::vector<std::uint8_t> cards;
    std::vector<std::uint8_t> optimal;
    std::vector<std::uint32_t> bounds{0};  // where each solution lies in `moves`
    Solution moves;
};

}  // namespace canfield
