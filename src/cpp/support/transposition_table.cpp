#include "support/transposition_table.h"

namespace canfield {
namespace {

constexpr TranspositionMemory::Index kFirstCapacity = 1 << 10;
constexpr TranspositionMemory::Index kLargeCapacity = 1 << 14;
constexpr TranspositionMemory::Index kMaxCapacity = 1 << 30;

}  // namespace

void TranspositionMemory::enlarge(std::size_t entry_size) {
    if (capacity_ == kMaxCapacity) throw LimitReached(Limit::kMemory);
    // A small table grows fast and is kept sparse, for speed. A large one saves memory instead.
    const bool small = capacity_ < kLargeCapacity;
    const Index capacity = capacity_ == 0 ? kFirstCapacity : capacity_ * (small ? 4 : 2);
    const std::size_t slots = std::size_t{capacity} * (small ? 4 : 2);
    const std::size_t bytes = capacity * entry_size + slots * sizeof(Slot);
    budget_->take(bytes - bytes_);
    bytes_ = bytes;

    entries_.extend(capacity * entry_size);
    slots_.fill_with_zeros(slots * sizeof(Slot));
    capacity_ = capacity;
    mask_ = static_cast<std::uint32_t>(slots - 1);
}

}  // namespace canfield
