// Which relaxations are brought in, and when. None of this bears on verdicts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "games/level.h"
#include "reductions/switches.h"
#include "rules/setup.h"
#include "support/budget.h"

namespace canfield {

struct Stage {
    int round = 0;  // when its relaxation is brought in
    Level level;
};
using Stages = std::span<const Stage>;
constexpr std::size_t kMaxStages = 12;

// How many of the rounds put off building talon cards.
enum class Sparing : std::uint8_t { kNone, kHalf, kMost };

constexpr bool is_sparing(Sparing sparing, int round) {
    return sparing == Sparing::kMost ? round % 3 != 2 : sparing == Sparing::kHalf && round % 2 == 1;
}

struct Schedule {
    Stages stages;
    bool awaits_relaxations = false;  // whether the exact game is tried only once they are won
    Sparing sparing = Sparing::kNone;
    Nodes first_round = 100;  // its attempt at the exact game
};

// From this round on, the relaxations play out wrapped endgames. Most deals are decided sooner.
constexpr int kRoundForWraps = 11;

constexpr bool is_switched_on(Level level, const Switches& switches) {
    return switches.relaxations && (!level.columns || switches.real_columns);
}

namespace stages {

constexpr Stage kAnyRun[]{{0, {0}}, {0, {6}}, {2, {12}}, {4, {18}}, {7, {24}}, {11, {30}}};

constexpr Level real(int ordered) { return {.ordered = ordered, .columns = true}; }

constexpr Stage kRealColumns[]{{0, real(0)},  {2, real(6)},  {4, real(12)},
                               {6, real(18)}, {8, real(24)}, {10, real(30)}};

constexpr Stage kWithHops[]{
    {0, real(0)}, {3, real(8)}, {6, real(16)}, {9, real(24)}, {14, real(30)}};

// Drawing one card at a time, order is no obstacle, and only the twins' names are left to add.
constexpr Stage kDrawOne[]{{0, {0}}, {2, {0, true}}};
constexpr Stage kDrawOneRealColumns[]{{0, real(0)}};

// With few passes every part of the talon is an obstacle, so keeping only its start is no help.
// Hops make real columns so dear that it pays to rule out first what is lost with them as a set.
constexpr Stage kAsASet[]{{0, {0}}, {6, {kMaxTalon}}};
// The cautious game's relaxation merges similar states, so it is the quicker way to a guide.
constexpr Stage kInOrder[]{{0, real(kMaxTalon)}};
constexpr Stage kFreeThenInOrder[]{{0, real(0)}, {8, real(kMaxTalon)}};

inline Schedule with_few_passes(const Setup& setup) {
    const Rules& rules = setup.rules;
    // A free talon misleads, unless there are more passes than cards in a turn.
    const bool is_lenient = setup.start.redeals_left >= rules.draw;
    if (!rules.needs_links()) return {Stages(kAsASet).first(is_lenient), true};
    if (rules.has_real_hops() && !setup.is_cautious()) {
        return {Stages(kAsASet).subspan(!is_lenient), true};
    }
    // With many passes, a card that is passed over will come again.
    constexpr int kManyRedeals = 4;
    const Sparing sparing =
        setup.start.redeals_left >= kManyRedeals ? Sparing::kMost : Sparing::kHalf;
    if (is_lenient) return {Stages(kFreeThenInOrder).first(1 + setup.is_cautious()), true, sparing};
    return {Stages(kInOrder).first(setup.is_cautious()), true};
}

}  // namespace stages

// Whether a dash comes before the search, and takes the place of its opening.
inline bool starts_with_a_dash(const Setup& setup, const Switches& switches) {
    const Rules& rules = setup.rules;
    return switches.dash && rules.draw == 1 && !rules.passes && !rules.needs_links() &&
           setup.goal == kPackSize;
}

// Whether the limit on passes is a greater obstacle than the order of the talon.
inline bool has_few_passes(const Setup& setup) {
    constexpr int kFewRedeals = 3;
    return setup.rules.passes && (setup.rules.draw == 1 || setup.start.redeals_left <= kFewRedeals);
}

inline Schedule schedule(const Setup& setup, const Switches& switches) {
    const Rules& rules = setup.rules;
    if (has_few_passes(setup)) return stages::with_few_passes(setup);
    if (!rules.needs_links() || !switches.real_columns) {
        if (rules.draw == 1) return {stages::kDrawOne};
        return {.stages = stages::kAnyRun, .first_round = 220};
    }
    if (rules.draw == 1) return {stages::kDrawOneRealColumns};
    return {rules.has_real_hops() ? Stages(stages::kWithHops) : stages::kRealColumns};
}

}  // namespace canfield
