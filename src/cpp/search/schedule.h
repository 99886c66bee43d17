// Which relaxations are brought in, and when. None of this bears on verdicts.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "games/relaxation.h"
#include "rules/rules.h"
#include "rules/setup.h"

namespace canfield {

struct Stage {
    int round = 0;  // when its relaxation is brought in
    Level level;
};
using Stages = std::span<const Stage>;
constexpr std::size_t kMaxStages = 7;

namespace stages {

constexpr Stage kAnyRun[]{{0, {0}}, {2, {6}}, {4, {12}}, {6, {18}}, {10, {24}}, {14, {30}}};

// Pins hold only between cards that have kept their names.
constexpr Stage kWhole[]{{0, {0}},        {2, {6}},        {4, {12, true}},
                         {6, {18, true}}, {8, {24, true}}, {9, {kMaxStock}}};

// Probes find most wins before a tighter relaxation would pay.
constexpr Stage kTopOrWhole[]{{0, {0}},   {4, {6}},   {8, {12}},        {10, {18}},
                              {12, {24}}, {14, {30}}, {18, {kMaxStock}}};

// Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
constexpr Stage kDrawOne[]{{0, {0}}, {2, {0, true}}};

// With few passes every part of the stock is an obstacle, so keeping only its start is no help.
constexpr Stage kFewPasses[]{{0, {0}}, {6, {kMaxStock}}};
constexpr Stage kDrawOneFewPasses[]{{0, {0}}, {2, {.timeline = true}}, {16, {kMaxStock}}};
constexpr Stage kDrawOneLastPass[]{{0, {.pins = false, .timeline = true}},
                                   {3, {.ordered = kMaxStock, .pins = false}},
                                   {8, {kMaxStock}}};

}  // namespace stages

inline Stages schedule(const Deal& deal, const Switches& switches) {
    constexpr int kFewRedeals = 3;
    const Rules& rules = deal.rules;
    if (!switches.relaxations) return {};
    const bool few_passes = rules.passes && deal.redeals_left <= kFewRedeals;
    if (rules.draw == 1 && !rules.passes) return stages::kDrawOne;
    if (rules.draw == 1 || few_passes) {
        Stages all = stages::kFewPasses;
        if (rules.draw == 1 && switches.timeline && switches.on_demand) {
            all = deal.redeals_left ? Stages(stages::kDrawOneFewPasses) : stages::kDrawOneLastPass;
        }
        // Without links, the whole stock in order is the exact game itself.
        while (!rules.needs_links() && all.back().level.ordered == kMaxStock) {
            all = all.first(all.size() - 1);
        }
        return all;
    }
    if (rules.runs == Runs::kWhole) return stages::kWhole;
    return rules.needs_links() ? Stages(stages::kTopOrWhole) : stages::kAnyRun;
}

}  // namespace canfield
