// Which relaxations are brought in, and when. None of this bears on verdicts.
#pragma once

#include <cstddef>
#include <span>

#include "games/level.h"
#include "reductions/switches.h"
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
                         {6, {18, true}}, {8, {24, true}}, {9, {kMaxTalon}}};

// Probes find most wins before a tighter relaxation would pay.
constexpr Stage kTopOrWhole[]{{0, {0}},   {4, {6}},   {8, {12}},        {10, {18}},
                              {12, {24}}, {14, {30}}, {18, {kMaxTalon}}};

// Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
constexpr Stage kDrawOne[]{{0, {0}}, {2, {0, true}}};

// With few passes every part of the talon is an obstacle, so keeping only its start is no help.
constexpr Stage kFewPasses[]{{0, {0}}, {6, {kMaxTalon}}};
constexpr Stage kDrawOneFewPasses[]{{0, {0}}, {2, {.timeline = true}}, {16, {kMaxTalon}}};
constexpr Stage kDrawOneLastPass[]{{0, {.pins = false, .timeline = true}},
                                   {3, {.ordered = kMaxTalon, .pins = false}},
                                   {8, {kMaxTalon}}};

}  // namespace stages

inline Stages schedule(const Setup& setup, const Switches& switches) {
    constexpr int kFewRedeals = 3;
    const Rules& rules = setup.rules;
    if (!switches.relaxations) return {};
    const bool few_passes = rules.passes && setup.start.redeals_left <= kFewRedeals;
    if (rules.draw == 1 && !rules.passes) return stages::kDrawOne;
    if (rules.draw == 1 || few_passes) {
        Stages all = stages::kFewPasses;
        if (rules.draw == 1 && switches.timeline && switches.on_demand) {
            all = setup.start.redeals_left ? Stages(stages::kDrawOneFewPasses)
                                           : stages::kDrawOneLastPass;
        }
        // Without links, the whole talon in order is the exact game itself.
        while (!rules.needs_links() && all.back().level.ordered == kMaxTalon) {
            all = all.first(all.size() - 1);
        }
        return all;
    }
    if (rules.runs == Runs::kWhole) return stages::kWhole;
    return rules.needs_links() ? Stages(stages::kTopOrWhole) : stages::kAnyRun;
}

}  // namespace canfield
