// The stock as a mask and a pointer.
//
// The waste and the stock form one sequence whose order never changes, and the pointer is the size
// of the waste. Turns are never searched: a move may take any card that turning can bring up.
//
//   draw 3, pointer 4    a b c d | e f g h i j k
//   after a redeal           c       f     i   k
//   from the pointer           d       g     j
#pragma once

#include <array>
#include <cstdint>

#include "cards.h"
#include "position.h"

namespace canfield {

// A set of places in the sequence of the cards that are left.
using Places = std::uint64_t;

// Stands for every pointer that reaches no more than a redeal does. It is the largest value
// because, among pointers that are equal modulo the draw, the smaller reaches more.
constexpr int kNoPointer = 63;

class Stock {
public:
    Stock(const Pile& talon, int draw) : draw_(draw), turns_(&kTurns[draw - 1]) {
        for (int place = 0; place < talon.size(); ++place) {
            before_[talon[place]] = first_[place];
            first_[place + 1] = first_[place] | card_at(talon[place]);
        }
        for (int place = talon.size(); place < kMaxStock; ++place)
            first_[place + 1] = first_[place];
    }

    [[nodiscard]] int draw() const { return draw_; }

    // The first `size` cards of the sequence as it stood when the search began.
    [[nodiscard]] Cards first(int size) const { return first_[size]; }

    [[nodiscard]] int pointer(int waste_size, Cards left) const {
        return waste_size >= count(left) ? kNoPointer : turns_->pointer[waste_size];
    }

    // The pointer once the card at `index` has been played and `left` remains.
    [[nodiscard]] int pointer_after(int index, Cards left) const {
        return pointer(count(left & before_[index]), left);
    }

    // Pointers of one phase are ordered by what they reach. There are at most two phases.
    [[nodiscard]] int phase(int pointer) const { return turns_->phase[pointer]; }

    [[nodiscard]] Places reach(int pointer, Cards left) const {
        const Places last = Places{1} << count(left) >> 1;
        return turns_->reach[pointer] | last;
    }

    // Those of `wanted` that lie at one of `places`.
    [[nodiscard]] Cards cards_at(Places places, Cards left, Cards wanted) const {
        Cards found = 0;
        for (Cards rest = wanted & left; rest; rest &= rest - 1) {
            const int index = first_index(rest);
            found |= (places >> count(left & before_[index]) & 1) << index;
        }
        return found;
    }

private:
    struct Turns {
        std::array<Places, kNoPointer + 1> reach;
        std::array<std::uint8_t, kNoPointer + 1> pointer;
        std::array<std::uint8_t, kNoPointer + 1> phase;
    };

    static constexpr std::array<Turns, 3> kTurns = [] {
        std::array<Turns, 3> all{};
        for (int draw = 1; draw <= 3; ++draw) {
            const auto turned_up_from = [draw](int size) {
                Places places = 0;
                for (; size <= kMaxStock; size += draw) places |= Places{1} << size >> 1;
                return places;
            };
            Turns& turns = all[draw - 1];
            for (int size = 0; size <= kNoPointer; ++size) {
                turns.reach[size] = turned_up_from(0) | turned_up_from(size);
                turns.pointer[size] = static_cast<std::uint8_t>(size % draw ? size : kNoPointer);
                turns.phase[size] = size % draw == 2 ? 1 : 0;
            }
        }
        return all;
    }();

    int draw_;
    const Turns* turns_;
    std::array<Cards, kMaxStock + 1> first_{};
    std::array<Cards, kPackSize> before_{};
};

}  // namespace canfield
