// Deal number n is the n-th winnable seed, so no seed may be passed over.
#pragma once

#include <cstdint>
#include <vector>

#include "c/terms.h"
#include "solver/solver.h"

namespace canfield::c {

// The winnable seeds that have been found so far, under one set of rules and one scheme.
struct Numbering {
    // Goes on until there are `count`, or a limit leaves `next_seed` undecided.
    Limit extend(const Solver& solver, const Scheme& wanted, std::uint64_t count,
                 const Interrupted& interrupted) {
        if (scheme != &wanted || rules != solver.rules) {
            *this = {solver.rules, &wanted, wanted.first_seed, {}};
        }
        for (; seeds.size() < count; ++next_seed) {
            if (interrupted()) return Limit::kTime;
            const Position deal = dealt(scheme->pack_of(next_seed), rules);
            const Result result = solver.solve(deal, false, interrupted);
            if (result.verdict == Verdict::kUnknown) return result.limit;
            if (result.verdict == Verdict::kWon) seeds.push_back(next_seed);
        }
        return Limit::kNone;
    }

    Rules rules;
    const Scheme* scheme = nullptr;
    std::uint64_t next_seed = 0;
    std::vector<std::uint64_t> seeds;
};

}  // namespace canfield::c
