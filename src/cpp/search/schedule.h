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
constexpr std::size_t kMaxStages = 12;

struct Schedule {
    Stages stages;
    bool probes = false;
};

// From this round on, the relaxations play out wrapped endgames. Most deals are decided sooner.
constexpr int kRoundForWraps = 11;

constexpr bool is_switched_on(Level level, const Switches& switches) {
    return switches.relaxations && (!level.columns || switches.real_columns) &&
           (!level.timeline || (switches.timeline && switches.on_demand));
}

namespace stages {

constexpr Stage kAnyRun[]{{0, {0}}, {2, {6}}, {4, {12}}, {6, {18}}, {10, {24}}, {14, {30}}};

constexpr Level real(int ordered) { return {.ordered = ordered, .columns = true}; }

constexpr Stage kRealColumns[]{{0, real(0)},  {2, real(6)},  {4, real(12)},
                               {6, real(18)}, {8, real(24)}, {10, real(30)}};

constexpr Stage kWithHops[]{
    {0, real(0)}, {3, real(8)}, {6, real(16)}, {9, real(24)}, {14, real(30)}};

// Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
constexpr Stage kDrawOne[]{{0, {0}}, {2, {0, true}}};
constexpr Stage kDrawOneRealColumns[]{{0, real(0)}};

// With few passes every part of the talon is an obstacle, so keeping only its start is no help.
constexpr Stage kFewPasses[]{{0, {0}}, {6, {kMaxTalon}}};
constexpr Stage kDrawOneFewPasses[]{{0, {0}}, {2, {.timeline = true}}, {16, {kMaxTalon}}};
constexpr Stage kDrawOneLastPass[]{{0, {.keep_names = true, .timeline = true}}, {3, {kMaxTalon}}};

inline Stages with_few_passes(const Setup& setup) {
    Stages all = kFewPasses;
    if (setup.rules.draw == 1) {
        all = setup.start.redeals_left ? Stages(kDrawOneFewPasses) : kDrawOneLastPass;
    }
    // Without links, the whole talon in order is the exact game itself.
    return setup.rules.needs_links() ? all : all.first(all.size() - 1);
}

}  // namespace stages

// Whether the limit on passes is a greater obstacle than the order of the talon.
inline bool has_few_passes(const Setup& setup) {
    constexpr int kFewRedeals = 3;
    return setup.rules.passes && (setup.rules.draw == 1 || setup.start.redeals_left <= kFewRedeals);
}

inline Schedule schedule(const Setup& setup, const Switches& switches) {
    const Rules& rules = setup.rules;
    const bool may_probe = switches.probes && rules.has_real_hops();
    if (has_few_passes(setup)) return {stages::with_few_passes(setup), may_probe};
    // Probes stand in for a trial of the cautious game, which is only for outright wins.
    const bool probes = may_probe && (!switches.caution || setup.goal < kPackSize);
    if (!rules.needs_links() || !switches.real_columns) {
        return {rules.draw == 1 ? Stages(stages::kDrawOne) : stages::kAnyRun, probes};
    }
    if (rules.draw == 1) return {stages::kDrawOneRealColumns, probes};
    return {rules.has_real_hops() ? Stages(stages::kWithHops) : stages::kRealColumns, probes};
}

}  // namespace canfield
