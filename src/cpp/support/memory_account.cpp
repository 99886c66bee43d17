#include "support/memory_account.h"

#include <algorithm>
#include <chrono>
#include <new>

#include "support/block.h"

namespace canfield {

// The rest is for what no loan counts: spare blocks, and the caller's results.
void MemoryAccount::set_free_memory(std::size_t bytes, std::size_t threads) {
    const std::scoped_lock lock(mutex_);
    constexpr std::size_t kLittle = 64 << 20;
    const bool is_first = capacity_ == std::numeric_limits<std::size_t>::max();
    if (!is_first && (shared_ > kLittle || has_leader_)) return;
    bytes += shared_;
    most_for_one_ = bytes / 8 * 6;
    capacity_ = bytes / 8 * 7 - std::min(threads * kAllowance, bytes / 8);
    has_room_for_spares_ = threads * Block::kMaxSpareBytes <= bytes / 16;
}

void Loan::try_to_cover(std::size_t bytes) {
    MemoryAccount& account = *account_;
    std::unique_lock lock(account.mutex_);
    if (bytes > account.most_for_one_) throw std::bad_alloc();
    const auto room_beside = [&](std::size_t limit) {
        return account.capacity_ - std::min(limit, account.most_for_one_);
    };
    const auto fits = [&] {
        account.highest_limit_ = std::max(account.highest_limit_, limit_);
        return account.shared_ - bytes_ + bytes <= room_beside(account.highest_limit_);
    };
    // Room has been kept for any search that already has a loan.
    const auto may_lead = [&] {
        return !account.has_leader_ && (bytes_ > 0 || account.shared_ <= room_beside(limit_));
    };
    if (!is_leader_) {
        const auto may_go_on = [&] { return fits() || may_lead(); };
        if (!account.repaid_.wait_for(lock, std::chrono::milliseconds(20), may_go_on)) return;
        is_leader_ = !fits();
        account.has_leader_ |= is_leader_;
        account.shared_ = account.shared_ - bytes_ + (is_leader_ ? 0 : bytes);
    }
    bytes_ = bytes;
}

void Loan::repay() {
    MemoryAccount& account = *account_;
    const std::scoped_lock lock(account.mutex_);
    if (!account.has_room_for_spares_) Block::free_spares();
    if (is_leader_) {
        account.has_leader_ = false;
    } else {
        account.shared_ -= bytes_;
    }
    if (account.shared_ == 0 && !account.has_leader_) account.highest_limit_ = 0;
    account.repaid_.notify_all();
}

}  // namespace canfield
