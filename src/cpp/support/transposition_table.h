// The transposition table. It compares whole keys and never evicts, so it cannot give a false hit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

#include "support/block.h"
#include "support/budget.h"
#include "support/compiler.h"

namespace canfield {

// A table's memory, whatever its entries are.
class TranspositionMemory {
public:
    using Index = std::uint32_t;

    explicit TranspositionMemory(Budget& budget) : budget_(&budget) {}
    TranspositionMemory(const TranspositionMemory&) = delete;
    TranspositionMemory& operator=(const TranspositionMemory&) = delete;
    ~TranspositionMemory() { budget_->give_back(bytes_); }

protected:
    // Zero if empty. Otherwise the entry's index plus one, under the high bits of its hash.
    using Slot = std::uint32_t;

    Slot& slot_at(std::uint32_t place) { return static_cast<Slot*>(slots_.data())[place & mask_]; }

    // Keeps the entries, and leaves every slot empty.
    void enlarge(std::size_t entry_size);

    Budget* budget_;
    Block entries_;
    Block slots_;
    std::uint32_t mask_ = 0;
    Index size_ = 0;
    Index capacity_ = 0;
    std::size_t bytes_ = 0;
};

// Entries lie end to end in the order that they were made, so the recent ones, which are the ones
// that come up again, share a few cache lines. Only the small array of slots is visited at random.
template <class Entry>
class TranspositionTable : public TranspositionMemory {
    static_assert(std::is_trivially_copyable_v<Entry>);

public:
    using TranspositionMemory::TranspositionMemory;

    // The place of a key's entry, which is blank if the key is new. Places never change.
    Index find(const typename Entry::Key& key) {
        if (size_ == capacity_) [[unlikely]] {
            grow();
        }
        Slot& slot = slot_of(key);
        if (slot) return index_in(slot);
        std::construct_at(&(*this)[size_], key);
        slot = slot_for(key.hash(), size_);
        return size_++;
    }

    // Removes the entry that was made last, whose slot is on the way to no other.
    void drop_last() {
        slot_of((*this)[size_ - 1].key()) = 0;
        --size_;
    }

    // A key's entry, or null if it has none.
    Entry* known(const typename Entry::Key& key) {
        const Slot slot = size_ > 0 ? slot_of(key) : 0;
        return slot ? &(*this)[index_in(slot)] : nullptr;
    }

    void prefetch(const typename Entry::Key& key) const {
        canfield::prefetch(static_cast<const Slot*>(slots_.data()) + (key.hash() & mask_));
    }

    Entry& operator[](Index index) { return static_cast<Entry*>(entries_.data())[index]; }

    std::span<Entry> entries() { return {static_cast<Entry*>(entries_.data()), size_}; }

private:
    static constexpr Index kEntriesBetweenChecks = 1 << 16;

    [[nodiscard]] Index index_in(Slot slot) const { return (slot & mask_) - 1; }

    // The one that has the key's entry, or else the empty one where it would go.
    Slot& slot_of(const typename Entry::Key& key) {
        const std::uint32_t hash = key.hash();
        for (std::uint32_t place = hash;; ++place) {
            Slot& slot = slot_at(place);
            if (!slot || (!((slot ^ hash) & ~mask_) && (*this)[index_in(slot)].key() == key)) {
                return slot;
            }
        }
    }

    [[nodiscard]] Slot slot_for(std::uint32_t hash, Index index) const {
        return (hash & ~mask_) | (index + 1);
    }

    [[CANFIELD_NOINLINE]] void grow() {
        enlarge(sizeof(Entry));
        for (Index index = 0; index < size_; ++index) {
            const std::uint32_t hash = (*this)[index].key().hash();
            std::uint32_t place = hash;
            while (slot_at(place)) ++place;
            slot_at(place) = slot_for(hash, index);
            if ((index + 1) % kEntriesBetweenChecks == 0) budget_->check_clock();
        }
    }
};

}  // namespace canfield
