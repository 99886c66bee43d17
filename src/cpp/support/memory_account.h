// The machine's memory, which the searches of one process share.
//
// One search at a time is the leader, and is sure of all that it may ask for. The others share the
// rest, and wait when that runs out, until there is room or they lead. So no two wait for each
// other, and what a search may take doesn't depend on how many there are.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <limits>
#include <mutex>

namespace canfield {

class MemoryAccount {
public:
    // A search takes this much without asking, so that easy deals never meet a lock.
    static constexpr std::size_t kAllowance = 4 << 20;

    // Ignored while much is lent, as what is free then says too little.
    void set_free_memory(std::size_t bytes, std::size_t threads);

private:
    friend class Loan;

    std::mutex mutex_;
    std::condition_variable repaid_;
    std::size_t capacity_ = std::numeric_limits<std::size_t>::max();
    std::size_t most_for_one_ = capacity_;
    bool has_room_for_spares_ = true;
    std::size_t shared_ = 0;         // what is lent to all but the leader
    std::size_t highest_limit_ = 0;  // of those that have asked since nothing was lent
    bool has_leader_ = false;
};

// What one search has of an account, until it ends.
class Loan {
public:
    // The search will never ask for more than `limit`. With no account, it has all of that.
    Loan(MemoryAccount* account, std::size_t limit) : account_(account), limit_(limit) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
        if (bytes_ > 0) repay();
    }

    [[nodiscard]] bool covers(std::size_t bytes) const {
        return bytes <= MemoryAccount::kAllowance || bytes <= bytes_ || !account_;
    }

    // Waits a moment at most. Throws std::bad_alloc if the machine could never give so much.
    void try_to_cover(std::size_t bytes);

private:
    void repay();

    MemoryAccount* account_;
    std::size_t limit_;
    std::size_t bytes_ = 0;
    bool is_leader_ = false;
};

}  // namespace canfield
