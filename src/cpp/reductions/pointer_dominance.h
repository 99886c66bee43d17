// What is known of a state with other pointers, when passes are limited.
//
// One pointer covers another if it leads to all that the other does. Pointers of one phase are
// mostly comparable, so a table keeps the best of each phase in an entry's value, not its key.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "packed/counted_passes.h"
#include "reductions/reach_dominance.h"
#include "reductions/switches.h"
#include "rules/talon.h"

namespace canfield {

// Its members mean what those of `ReachDominance` do.
class PointerDominance {
public:
    using Turning = std::uint16_t;
    static constexpr Turning kNone = 0xFFFF;

    class Marks {
    public:
        void mark_won(Turning pointer) {
            forget_losses();
            won_with_ = pointer;
        }

        void forget_losses() { lost_with_.fill(kNone); }
        void forget_win() { won_with_ = kNone; }

    private:
        friend PointerDominance;

        Turning won_with_ = kNone;
        std::array<Turning, CountedPasses::kPhases> lost_with_{kNone, kNone, kNone};
    };

    PointerDominance(const auto& game, const Switches& switches)
        : talon_(&game.setup().talon), passes_(game.passes()), is_on_(switches.pointer_dominance) {}

    static Turning turning(const auto& state, Cards /*ordered_talon*/) {
        return static_cast<Turning>(state.pointer);
    }

    [[nodiscard]] bool is_as_strong(Turning pointer, Turning other) const {
        return covers(pointer, other) && phase(other) == phase(pointer);
    }

    // Two pointers don't add up, so one that falls short is dropped.
    bool add_loss(Turning& /*lost_with*/, Turning other, Turning pointer) const {
        return is_as_strong(other, pointer);
    }

    bool add_losses(Turning& lost_with, const Marks& marks, Turning pointer) const {
        lost_with = marks.lost_with_[phase(pointer)];
        return covers(lost_with, pointer);
    }

    [[nodiscard]] bool is_won(const Marks& marks, Turning pointer) const {
        return marks.won_with_ != kNone && is_as_strong(pointer, marks.won_with_);
    }

    void mark_lost(Marks& marks, Turning /*lost_with*/, Turning pointer) const {
        marks.lost_with_[phase(pointer)] = pointer;
    }

    [[nodiscard]] Cards tried(Turning lost_with, Turning pointer, Cards left, Cards wanted) const {
        if (lost_with == kNone || !is_on_) return 0;
        return talon_->cards_at(passes_.shared(lost_with, pointer, count(left)), left, wanted);
    }

private:
    [[nodiscard]] int phase(Turning pointer) const { return is_on_ ? passes_.phase(pointer) : 0; }

    // For pointers of one phase. With the switch off, each covers only itself.
    [[nodiscard]] bool covers(Turning pointer, Turning other) const {
        return is_on_ ? passes_.covers(pointer, other) : pointer == other;
    }

    const Talon* talon_;
    CountedPasses passes_;
    bool is_on_;
};

template <class V>
using Dominance = std::conditional_t<V::counted, PointerDominance, ReachDominance<V>>;

}  // namespace canfield
