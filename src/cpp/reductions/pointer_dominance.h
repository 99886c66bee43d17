// The pointer, which says how far the stock has been turned, with and without a limit on passes.
//
// One pointer covers another if it leads to all that the other does. Pointers of one phase are
// mostly comparable, so the transposition table keeps the best of each phase in an entry's value,
// not its key.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "reductions/switches.h"
#include "rules/cards.h"
#include "rules/turning.h"

namespace canfield {

constexpr int kPointersInAPass = 64;

// The pointer is the size of the waste, or kNoPointer.
class EndlessPasses {
public:
    using Pointer = std::uint8_t;
    static constexpr int kPhases = 2;
    // Stands for every pointer that reaches no more than a redeal does. It is the largest value
    // because, among pointers that are equal modulo the draw, the smaller reaches more.
    static constexpr int kNoPointer = kPointersInAPass - 1;
    static constexpr int kWeakest = kNoPointer;
    static constexpr int kNone = kNoPointer + 1;

    EndlessPasses(int draw, int /*redeals*/) : lookup_(&kLookups[draw - 1]) {}

    // The pointer of a waste of this size, when `size` cards are left in the sequence.
    [[nodiscard]] int pointer(int waste_size, int size) const {
        return waste_size >= size ? kNoPointer : lookup_->pointer[waste_size];
    }

    // The pointer once the card at `place` has been played.
    [[nodiscard]] int after(int /*pointer*/, int place, int size) const {
        return pointer(place, size);
    }

    // The pointer, when only the first `size` cards count.
    [[nodiscard]] static int within(int pointer, int size) {
        return pointer >= size ? kNoPointer : pointer;
    }

    [[nodiscard]] Places reach(int pointer, int size) const {
        return lookup_->reach[pointer] | last_place(size);
    }

    // The places whose cards lead from `other` to a state as good as they do from `pointer`.
    [[nodiscard]] Places shared(int other, int /*pointer*/, int size) const {
        return reach(other % kNone, size);
    }

    [[nodiscard]] int phase(int pointer) const { return lookup_->phase[pointer]; }

    // For pointers of one phase.
    [[nodiscard]] static bool covers(int pointer, int other) { return pointer <= other; }

private:
    struct Lookup {
        std::array<Places, kPointersInAPass> reach;
        std::array<std::uint8_t, kPointersInAPass> pointer;
        std::array<std::uint8_t, kPointersInAPass> phase;
    };

    static constexpr std::array<Lookup, 3> kLookups = [] {
        std::array<Lookup, 3> all{};
        for (int draw = 1; draw <= 3; ++draw) {
            Lookup& lookup = all[draw - 1];
            for (int size = 0; size < kPointersInAPass; ++size) {
                lookup.reach[size] = within_reach(draw, size, 0, true);
                lookup.pointer[size] =
                    static_cast<std::uint8_t>(is_as_after_redeal(draw, size) ? kNoPointer : size);
                lookup.phase[size] = size % draw == 2 ? 1 : 0;
            }
        }
        return all;
    }();

    const Lookup* lookup_;
};

// The pointer is the size of the waste, plus kPointersInAPass for each redeal made in the search.
class CountedPasses {
public:
    using Pointer = std::uint16_t;
    static constexpr int kPhases = 3;
    static constexpr int kNone = 0xFFFF;
    static constexpr int kWeakest = kNone;  // no pointer is covered by those of every phase

    // No card needs more than one redeal, so more than there are cards would go unused.
    CountedPasses(int draw, int redeals) : draw_(draw), redeals_(std::min(redeals, kMaxTalon)) {}

    [[nodiscard]] static int pointer(int waste_size, int /*size*/) { return waste_size; }

    [[nodiscard]] int after(int pointer, int place, int size) const {
        const bool ahead = in_this_pass(pointer, size + 1) >> place & 1;
        return (pass_of(pointer) + (ahead ? 0 : 1)) * kPointersInAPass + place;
    }

    [[nodiscard]] static int within(int pointer, int size) {
        if (size == 0) return 0;
        return pointer - std::max(0, waste_size(pointer) - size);
    }

    [[nodiscard]] Places reach(int pointer, int size) const {
        return in_this_pass(pointer, size) | in_next_pass(pointer);
    }

    [[nodiscard]] Places shared(int other, int pointer, int size) const {
        const int lead = pass_of(pointer) - pass_of(other);
        const Places sooner = in_this_pass(other, size);
        const Places later = ~in_this_pass(pointer, size);
        return only_if(lead >= 0, sooner) | only_if(lead >= -1, sooner & later) |
               (in_next_pass(other) & (only_if(lead >= 1, ~later) | only_if(lead >= 0, later)));
    }

    [[nodiscard]] int phase(int pointer) const {
        return draw_ == 3 ? waste_size(pointer) % 3 : pointer & (draw_ - 1);
    }

    // For pointers of one phase. A redeal starts phase 0.
    [[nodiscard]] bool covers(int pointer, int other) const {
        return pointer <= other && (waste_size(pointer) <= waste_size(other) || phase(other) == 0);
    }

    [[nodiscard]] Places in_this_pass(int pointer, int size) const {
        return within_reach(draw_, waste_size(pointer), size, false);
    }

    [[nodiscard]] Places in_next_pass(int pointer) const {
        return only_if(pass_of(pointer) < redeals_, after_redeal(draw_));
    }

    [[nodiscard]] static int waste_size(int pointer) { return pointer & (kPointersInAPass - 1); }

private:
    [[nodiscard]] static int pass_of(int pointer) { return pointer / kPointersInAPass; }

    int draw_;
    int redeals_;
};

template <class V>
using Passes = std::conditional_t<V::counted, CountedPasses, EndlessPasses>;

// How pointers compare. With the switch off, each covers only itself.
template <class V>
class Dominance {
public:
    Dominance(const Passes<V>& passes, const Switches& switches)
        : passes_(passes), is_on_(switches.pointer_dominance) {}

    [[nodiscard]] int phase(int pointer) const { return is_on_ ? passes_.phase(pointer) : 0; }

    // For pointers of one phase.
    [[nodiscard]] bool covers(int pointer, int other) const {
        return is_on_ ? passes_.covers(pointer, other) : pointer == other;
    }

    [[nodiscard]] bool is_on() const { return is_on_; }

    // The same for any two.
    [[nodiscard]] bool is_as_strong(int pointer, int other) const {
        return covers(pointer, other) &&
               (other == Passes<V>::kWeakest || phase(other) == phase(pointer));
    }

private:
    Passes<V> passes_;
    bool is_on_;
};

}  // namespace canfield
