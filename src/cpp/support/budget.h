// The limits on a search, and what has been spent of them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <new>
#include <optional>
#include <utility>

#include "support/compiler.h"
#include "support/memory_account.h"

namespace canfield {

using Clock = std::chrono::steady_clock;
using Nodes = std::uint64_t;
constexpr Nodes kUnlimited = std::numeric_limits<Nodes>::max();

// Called often, from the searching thread. True ends the search, as if a limit had been hit.
using Interrupted = std::function<bool()>;

struct Limits {
    Nodes max_nodes = kUnlimited;
    std::optional<double> seconds;
    std::size_t memory = std::size_t{1} << 30;
    MemoryAccount* account = nullptr;
};

// A search is starved if the machine lacks memory that its limit allows.
enum class Limit : std::uint8_t { kNone, kNodes, kTime, kMemory, kStarved };

// Ends the whole search, whose verdict is then unknown.
struct LimitReached : std::exception {
    explicit LimitReached(Limit which) : limit(which) {}

    Limit limit;
};

class Budget {
public:
    Budget(const Limits& limits, Interrupted interrupted)
        : limits_(limits),
          interrupted_(std::move(interrupted)),
          loan_(limits.account, limits.memory) {
        if (limits.seconds) started_ = Clock::now();
    }

    [[nodiscard]] Nodes nodes() const { return nodes_; }

    // Begins an attempt that may take this many more nodes.
    void allow(Nodes nodes) {
        attempt_end_ = nodes_ + std::min(nodes, kUnlimited - nodes_);
        plan_checkpoint();
    }

    // Counts a node, unless the attempt is over.
    bool spend_node() {
        if (nodes_ == checkpoint_ && !pass_checkpoint()) [[unlikely]] {
            return false;
        }
        ++nodes_;
        return true;
    }

    [[nodiscard]] bool is_out_of_time() const {
        const auto elapsed = [this] {
            return std::chrono::duration<double>(Clock::now() - started_);
        };
        return interrupted_() || (limits_.seconds && elapsed().count() >= *limits_.seconds);
    }

    void check_clock() const {
        if (is_out_of_time()) throw LimitReached(Limit::kTime);
    }

    void take(std::size_t bytes) {
        if (bytes > limits_.memory - bytes_) throw LimitReached(Limit::kMemory);
        if (!loan_.covers(bytes_ + bytes)) borrow(bytes_ + bytes);
        bytes_ += bytes;
    }

    void give_back(std::size_t bytes) { bytes_ -= bytes; }

private:
    static constexpr Nodes kNodesBetweenChecks = 4096;

    // The wait for its turn doesn't count against the search's time.
    [[CANFIELD_NOINLINE]] void borrow(std::size_t total) {
        const auto asked = Clock::now();
        for (loan_.try_to_cover(total); !loan_.covers(total); loan_.try_to_cover(total)) {
            if (interrupted_()) throw LimitReached(Limit::kTime);
        }
        started_ += Clock::now() - asked;
    }

    void plan_checkpoint() {
        checkpoint_ = std::min({attempt_end_, limits_.max_nodes, next_check_});
    }

    [[CANFIELD_NOINLINE]] bool pass_checkpoint() {
        if (nodes_ == limits_.max_nodes) throw LimitReached(Limit::kNodes);
        if (nodes_ == next_check_) {
            check_clock();
            next_check_ += kNodesBetweenChecks;
        }
        plan_checkpoint();
        return nodes_ < attempt_end_;
    }

    Limits limits_;
    Interrupted interrupted_;
    Loan loan_;
    Clock::time_point started_;
    Nodes nodes_ = 0;
    Nodes checkpoint_ = 0;
    Nodes attempt_end_ = kUnlimited;
    Nodes next_check_ = kNodesBetweenChecks;
    std::size_t bytes_ = 0;
};

// Limits that several searches share, one after another.
class SharedLimits {
public:
    explicit SharedLimits(const Limits& limits) : limits_(limits) {}

    [[nodiscard]] Nodes nodes() const { return nodes_; }
    void spend(Nodes nodes) { nodes_ += nodes; }

    // The limits for the next search.
    [[nodiscard]] Limits left() const {
        Limits left = limits_;
        left.max_nodes -= nodes_;
        const std::chrono::duration<double> elapsed = Clock::now() - started_;
        if (left.seconds) *left.seconds -= elapsed.count();
        // A short search never looks at the clock.
        if (left.seconds && *left.seconds <= 0) left.max_nodes = 0;
        return left;
    }

private:
    Limits limits_;
    Clock::time_point started_ = Clock::now();
    Nodes nodes_ = 0;
};

// Runs `action` until it ends or a limit is hit, and says which was.
template <class Action>
Limit within_limits(Action action) {
    try {
        action();
        return Limit::kNone;
    } catch (const LimitReached& reached) {
        return reached.limit;
    } catch (const std::bad_alloc&) {
        return Limit::kStarved;
    }
}

}  // namespace canfield
