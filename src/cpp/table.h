// The transposition table. It compares whole keys and never evicts, so it cannot give a false hit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "budget.h"
#include "state.h"
#include "zobrist.h"

namespace canfield {

// A state without its pointer, in two bits a card:
//
//                     in the columns   marked
//   stock or reserve        0            0
//   foundation              0            1
//   on another card         1            0
//   root or anonymous       1            1
//
// The last line is never ambiguous: while the reserve lasts no free card is a root, and after that
// the roots follow from the columns and are left out.
struct Key {
    explicit Key(const State& state) {
        const Cards marked = state.foundations | (state.reserve_size > 0 ? state.roots : 0) |
                             (state.anonymous & kLowTwins);
        first = state.columns | marked << kPackSize;
        second = marked >> (64 - kPackSize);
    }

    std::uint64_t first;
    std::uint64_t second;  // 40 bits
};

// A key, and the pointers with which its state is known to be lost or won.
class Entry {
public:
    static constexpr int kNone = kNoPointer + 1;

    explicit Entry(Key key)
        : first_(key.first),
          second_(static_cast<std::uint32_t>(key.second)),
          third_(static_cast<std::uint8_t>(key.second >> 32)) {}

    [[nodiscard]] std::uint64_t first() const { return first_; }
    [[nodiscard]] std::uint64_t second() const { return second_ | std::uint64_t{third_} << 32; }

    // The strongest pointer of this phase with which the state is lost, or kNone.
    [[nodiscard]] int lost_with(int phase) const { return lost_with_[phase]; }
    [[nodiscard]] bool is_won() const { return won_with_ != kNone; }
    [[nodiscard]] int won_with() const { return won_with_; }

    void mark_lost(int phase, int pointer) {
        // Any pointer reaches all that no pointer does, so that is lost in the other phase too.
        lost_with_[1 - phase] = std::min<std::uint8_t>(lost_with_[1 - phase], kNoPointer);
        lost_with_[phase] = static_cast<std::uint8_t>(pointer);
    }

    void mark_won(int pointer) {
        forget_losses();
        won_with_ = static_cast<std::uint8_t>(pointer);
    }

    void forget_losses() { lost_with_ = {kNone, kNone}; }

private:
    std::uint64_t first_;
    std::uint32_t second_;
    std::uint8_t third_;
    std::uint8_t won_with_ = kNone;
    std::array<std::uint8_t, 2> lost_with_{kNone, kNone};
};
static_assert(sizeof(Entry) == 16);

// Entries lie end to end in the order that they were made, so the recent ones, which are the ones
// that come up again, share a few cache lines. Only the small array of slots is visited at random.
class Table {
public:
    using Index = std::uint32_t;

    explicit Table(Budget& budget) : budget_(&budget) {}
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() { budget_->give_back(bytes_); }

    // The place of a key's entry, which is blank if the key is new. Places never change.
    Index find(Key key) {
        if (size_ == capacity_) [[unlikely]] {
            grow();
        }
        const std::uint32_t hash = zobrist(key.first, key.second);
        std::uint32_t place = hash;
        for (; const Slot slot = slots_[place & mask_]; ++place) {
            if ((slot ^ hash) & ~mask_) continue;
            const Index index = (slot & mask_) - 1;
            const Entry& entry = entries_[index];
            if (entry.first() == key.first && entry.second() == key.second) return index;
        }
        entries_[size_] = Entry(key);
        slots_[place & mask_] = slot_for(hash, size_);
        return size_++;
    }

    Entry& operator[](Index index) { return entries_[index]; }

private:
    // Zero if empty. Otherwise the entry's index plus one, under the high bits of its hash.
    using Slot = std::uint32_t;

    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    [[nodiscard]] Slot slot_for(std::uint32_t hash, Index index) const {
        return (hash & ~mask_) | (index + 1);
    }

    [[gnu::noinline]] void grow();

    Budget* budget_;
    std::unique_ptr<Entry[], Free> entries_;
    std::unique_ptr<Slot[], Free> slots_;
    std::uint32_t mask_ = 0;
    Index size_ = 0;
    Index capacity_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace canfield
