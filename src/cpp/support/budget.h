// The limits on one search, and what has been spent of them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

namespace canfield {

using Nodes = std::uint64_t;
constexpr Nodes kUnlimited = std::numeric_limits<Nodes>::max();

// Unknown means that a limit was hit.
enum class Verdict : std::uint8_t { kUnknown, kWon, kLost };

struct Limits {
    Nodes max_nodes = kUnlimited;
    std::optional<double> seconds;
    std::size_t memory = std::size_t{1} << 30;
};

// Ends the whole search, whose verdict is then unknown.
struct LimitReached : std::exception {};

class Budget {
public:
    // `interrupted` is called often, from the searching thread.
    Budget(const Limits& limits, std::function<bool()> interrupted)
        : limits_(limits), interrupted_(std::move(interrupted)) {
        if (limits.seconds) started_ = Clock::now();
    }

    [[nodiscard]] Nodes nodes() const { return nodes_; }

    [[nodiscard]] Nodes left() const { return attempt_end_ - nodes_; }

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

    void check_clock() const {
        const auto elapsed = [this] {
            return std::chrono::duration<double>(Clock::now() - started_);
        };
        if (interrupted_() || (limits_.seconds && elapsed().count() >= *limits_.seconds)) {
            throw LimitReached();
        }
    }

    [[nodiscard]] bool can_take(std::size_t bytes) const {
        return bytes <= limits_.memory - bytes_;
    }

    void take(std::size_t bytes) {
        if (!can_take(bytes)) throw LimitReached();
        bytes_ += bytes;
    }

    void give_back(std::size_t bytes) { bytes_ -= bytes; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr Nodes kNodesBetweenChecks = 4096;

    void plan_checkpoint() {
        checkpoint_ = std::min({attempt_end_, limits_.max_nodes, next_check_});
    }

    [[gnu::noinline]] bool pass_checkpoint() {
        if (nodes_ == limits_.max_nodes) throw LimitReached();
        if (nodes_ == next_check_) {
            check_clock();
            next_check_ += kNodesBetweenChecks;
        }
        plan_checkpoint();
        return nodes_ < attempt_end_;
    }

    Limits limits_;
    std::function<bool()> interrupted_;
    Clock::time_point started_;
    Nodes nodes_ = 0;
    Nodes checkpoint_ = 0;
    Nodes attempt_end_ = kUnlimited;
    Nodes next_check_ = kNodesBetweenChecks;
    std::size_t bytes_ = 0;
};

}  // namespace canfield
