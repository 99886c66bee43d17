// What is known of a state with other pointers, when passes are unlimited.
//
// A pointer then matters only for the cards that it reaches, and only until one of them is played.
// So a state is lost if each card within reach has been within reach when it was lost before.
#pragma once

#include "packed/state.h"
#include "reductions/usual.h"

namespace canfield {

template <class V>
class ReachDominance {
public:
    // The cards within reach, and kAnyPointer.
    using Turning = Cards;
    static constexpr Turning kNone = 0;

    // What a table keeps of a state: all that it is lost with, or else what it is won with.
    class Marks {
    public:
        void mark_won(Turning turning) { cards_ = turning | kWon; }
        void forget_losses() { cards_ = only_if(is_won(), cards_); }
        void forget_win() { cards_ = lost_with(); }

    private:
        friend ReachDominance;

        [[nodiscard]] bool is_won() const { return cards_ & kWon; }
        [[nodiscard]] Turning lost_with() const { return only_if(!is_won(), cards_); }

        Cards cards_ = kNone;
    };

    ReachDominance(const auto& /*game*/, const Switches& switches)
        : is_on_(switches.pointer_dominance) {}

    static Turning turning(const auto& state, Cards ordered_talon) {
        return (state.reach.cards() & ordered_talon) | kAnyPointer;
    }

    static bool covers(Turning turning, Turning other) { return !(other & ~turning); }

    [[nodiscard]] bool is_as_strong(Turning turning, Turning other) const {
        return covers(usable(turning, other), other);
    }

    // Adds another loss of a state to `lost_with`, and says whether it is now lost with `turning`.
    bool add_loss(Turning& lost_with, Turning other, Turning turning) const {
        lost_with |= usable(other, turning);
        return covers(lost_with, turning);
    }

    // The same for the losses that are marked.
    bool add_losses(Turning& lost_with, const Marks& marks, Turning turning) const {
        return add_loss(lost_with, marks.lost_with(), turning);
    }

    [[nodiscard]] bool is_won(const Marks& marks, Turning turning) const {
        return marks.is_won() && is_as_strong(turning, marks.cards_ ^ kWon);
    }

    static void mark_lost(Marks& marks, Turning lost_with, Turning turning) {
        marks.cards_ = lost_with | turning;
    }

    // The talon cards that lead where they did when the state was lost.
    static Cards tried(Turning lost_with, Turning /*turning*/, Cards /*left*/, Cards /*wanted*/) {
        return lost_with;
    }

private:
    // Stands for the lines that take no card from the talon.
    static constexpr Cards kAnyPointer = card_at(62);
    static constexpr Cards kWon = card_at(63);

    // With the switch off, nothing follows from one pointer for another.
    [[nodiscard]] Turning usable(Turning known, Turning turning) const {
        return is_on_ || known == turning ? known : kNone;
    }

    Switch<V> is_on_;
};

}  // namespace canfield
