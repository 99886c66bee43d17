// What a verdict under one set of rules proves under another.
#pragma once

#include "rules/rules.h"
#include "support/verdict.h"

namespace canfield {

// Whether `easier` is known to allow every move that `harder` does. A rule that isn't named here
// must be the same in both, so a new one proves nothing until it is.
constexpr bool allows_all_of(const Rules& easier, Rules harder) {
    if (easier.take_back) harder.take_back = true;
    if (easier.runs == Runs::kAny) harder.runs = Runs::kAny;
    if (!easier.spaces_from_waste) harder.spaces_from_waste = false;
    return harder == easier;
}

// A win under harder rules is a win, and a loss under easier rules is a loss.
constexpr bool carries_over(Verdict verdict, const Rules& tried, const Rules& real) {
    return verdict == Verdict::kWon ? allows_all_of(real, tried)
                                    : verdict == Verdict::kLost && allows_all_of(tried, real);
}

}  // namespace canfield
