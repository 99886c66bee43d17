// Threads that decide blocks of positions.
//
// Threads claim one position at a time and run on from one block into the next, so a hard deal
// holds up nothing but its own block, and every thread is busy until the last position is claimed.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "rules/row.h"
#include "support/budget.h"

namespace canfield {

template <class Outcome>
class Pool {
public:
    using Decide = std::function<Outcome(const Position&, const Interrupted&)>;

    struct Block {
        std::size_t tag = 0;
        std::vector<std::uint8_t> rows;
        std::vector<int> redeals;
        std::vector<Outcome> outcomes;
    };

    Pool(const Rules& rules, int threads, Decide decide)
        : rules_(rules), decide_(std::move(decide)) {
        try {
            while (std::ssize(threads_) < threads) threads_.emplace_back([this] { work(); });
        } catch (...) {
            close();
            throw;
        }
    }

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { close(); }

    // `redeals` are those made so far in each position. Any that are left out are 0.
    void submit(std::size_t tag, std::vector<std::uint8_t> rows, std::vector<int> redeals = {}) {
        require(rows.size() % kRowSize == 0, "a row is incomplete");
        std::vector<Outcome> outcomes(rows.size() / kRowSize);
        redeals.resize(outcomes.size());
        const std::scoped_lock lock(mutex_);
        pending_.emplace_back().block = {tag, std::move(rows), std::move(redeals),
                                         std::move(outcomes)};
        work_arrived_.notify_all();
    }

    // Waits this long for any block to be finished. Rethrows what a thread has thrown.
    std::optional<Block> take(double seconds) {
        std::unique_lock lock(mutex_);
        auto finished = pending_.end();
        block_finished_.wait_for(lock, std::chrono::duration<double>(seconds), [&] {
            finished = std::ranges::find_if(pending_, &Pending::is_finished);
            return failure_ || finished != pending_.end();
        });
        if (failure_) std::rethrow_exception(failure_);
        if (finished == pending_.end()) return std::nullopt;
        Block block = std::move(finished->block);
        pending_.erase(finished);
        taken_ += block.outcomes.size();
        return block;
    }

    // How many positions have been decided so far, roughly.
    [[nodiscard]] std::size_t decided() {
        const std::scoped_lock lock(mutex_);
        std::size_t total = taken_;
        for (const Pending& each : pending_)
            total += std::min(each.next.load(), each.block.outcomes.size());
        return total;
    }

    // Drops the work that is left and joins the threads.
    void close() {
        {
            const std::scoped_lock lock(mutex_);
            closing_ = true;
        }
        work_arrived_.notify_all();
        for (std::thread& thread : threads_) thread.join();
        threads_.clear();
    }

private:
    struct Pending {
        Block block;
        std::atomic<std::size_t> next = 0;
        int workers = 0;

        [[nodiscard]] bool has_unclaimed() const { return next < block.outcomes.size(); }
        [[nodiscard]] bool is_finished() const { return !has_unclaimed() && workers == 0; }
    };

    void work() {
        std::unique_lock lock(mutex_);
        while (!closing_) {
            const auto each = std::ranges::find_if(pending_, &Pending::has_unclaimed);
            if (each == pending_.end()) {
                work_arrived_.wait(lock);
                continue;
            }
            ++each->workers;
            lock.unlock();
            std::exception_ptr failure;
            try {
                work_on(*each);
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            if (failure) failure_ = failure;
            --each->workers;
            block_finished_.notify_one();
        }
    }

    void work_on(Pending& each) const {
        Block& block = each.block;
        for (std::size_t index = 0; !closing_ && (index = each.next++) < block.outcomes.size();) {
            const auto row = std::span(block.rows).subspan(index * kRowSize, kRowSize);
            block.outcomes[index] =
                decide_(read_row(row, block.redeals[index], rules_), interrupted_);
        }
    }

    Rules rules_;
    Decide decide_;
    std::atomic<bool> closing_ = false;
    Interrupted interrupted_ = [this] { return closing_.load(); };
    std::vector<std::thread> threads_;

    std::mutex mutex_;  // guards all below, and each block's `workers`
    std::condition_variable work_arrived_;
    std::condition_variable block_finished_;
    std::list<Pending> pending_;
    std::size_t taken_ = 0;
    std::exception_ptr failure_;
};

}  // namespace canfield
