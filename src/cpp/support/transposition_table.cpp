#include "support/transposition_table.h"

#include <cstdint>
#include <tuple>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace canfield {
namespace {

constexpr TranspositionMemory::Index kFirstCapacity = 1 << 10;
constexpr TranspositionMemory::Index kLargeCapacity = 1 << 14;
constexpr TranspositionMemory::Index kMaxCapacity = 1 << 30;

// A hard deal visits a large table at random, and with small pages each visit misses the TLB too.
void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t kHugePage = 2 << 20;
    if (bytes < kHugePage) return;
    // The whole mapping must get the hint, or realloc can no longer move it in one piece.
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % getpagesize();
    madvise(static_cast<char*>(block) - offset, offset + bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

void TranspositionMemory::enlarge(std::size_t entry_size) {
    if (capacity_ == kMaxCapacity) throw LimitReached();
    // A small table grows fast and is kept sparse, for speed. A large one saves memory instead.
    const bool small = capacity_ < kLargeCapacity;
    const Index capacity = capacity_ == 0 ? kFirstCapacity : capacity_ * (small ? 4 : 2);
    const std::size_t slots = std::size_t{capacity} * (small ? 4 : 2);
    const std::size_t bytes = capacity * entry_size + slots * sizeof(Slot);
    budget_->take(bytes - bytes_);
    bytes_ = bytes;

    // realloc and calloc let the system move and zero large blocks by the page, as they are used.
    slots_.reset();
    void* entries = std::realloc(entries_.get(), capacity * entry_size);
    if (!entries) throw LimitReached();
    std::ignore = entries_.release();
    entries_.reset(entries);
    slots_.reset(static_cast<Slot*>(std::calloc(slots, sizeof(Slot))));
    if (!slots_) throw LimitReached();
    prefer_huge_pages(entries, capacity * entry_size);
    prefer_huge_pages(slots_.get(), slots * sizeof(Slot));
    capacity_ = capacity;
    mask_ = static_cast<std::uint32_t>(slots - 1);
}

}  // namespace canfield
