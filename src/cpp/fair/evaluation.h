// How good a position looks to a fair player: a weighted sum of things that it can count.
#pragma once

#include <cstdint>

#include "fair/view.h"
#include "fair/weights.h"

namespace canfield::fair {

// With this many redeals left, a player spends them freely.
constexpr int kRedealsToSpare = 8;

// What matters depends on the rules and on how far the game has come.
enum class Situation : std::uint8_t {
    kEndless,          // the stock is known, and can be gone through at will
    kEndlessFreeBase,  // the same, with free base cards
    kFewPasses,        // the stock is known, but the passes will run out
    kFirstPass,        // the stock is partly unseen
    kOnlyPass,         // the same, with no redeal to come
};

Situation situation_of(const View& view);

using Features = Weights::value_type;
Features features_of(const View& view);

// Comparable only between the ends of plans that start from one position, in that situation.
int evaluate(const View& view, Situation situation, const Weights& weights = kWeights);

}  // namespace canfield::fair
