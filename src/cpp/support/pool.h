// Threads that work through blocks of items, such as deals.
//
// A thread keeps to a block of its own while there is one, and then joins another. Items are
// claimed one at a time, so a hard one holds up nothing but its own block, and every thread is busy
// until the last item is claimed.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "support/budget.h"

namespace canfield {

template <class Items, class Outcome>
class Pool {
public:
    using Work = std::function<Outcome(const Items&, std::size_t index, const Interrupted&)>;

    struct Block {
        std::size_t tag = 0;
        Items items;
        std::vector<Outcome> outcomes;
    };

    // Starts a thread for each of `works`, which no other thread uses.
    explicit Pool(std::vector<Work> works) : works_(std::move(works)) {
        try {
            for (const Work& work : works_) threads_.emplace_back([this, &work] { run(work); });
        } catch (...) {
            close();
            throw;
        }
    }

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { close(); }

    void submit(std::size_t tag, Items items) {
        std::vector<Outcome> outcomes(items.size());
        std::vector<std::atomic<bool>> is_done(items.size());
        const std::scoped_lock lock(mutex_);
        Pending& added = pending_.emplace_back();
        added.block = {tag, std::move(items), std::move(outcomes)};
        added.is_done = std::move(is_done);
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

    // The items of a block that are done so far, and a copy of their outcomes.
    std::pair<std::vector<std::size_t>, std::vector<Outcome>> peek(std::size_t tag) {
        const std::scoped_lock lock(mutex_);
        std::pair<std::vector<std::size_t>, std::vector<Outcome>> done;
        for (const Pending& each : pending_) {
            if (each.block.tag != tag) continue;
            for (std::size_t index = 0; index < each.is_done.size(); ++index) {
                if (!each.is_done[index].load(std::memory_order_acquire)) continue;
                done.first.push_back(index);
                done.second.push_back(each.block.outcomes[index]);
            }
        }
        return done;
    }

    // How many items have been done so far, roughly.
    [[nodiscard]] std::size_t done() {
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
        std::vector<std::atomic<bool>> is_done;
        std::atomic<std::size_t> next = 0;
        int workers = 0;

        [[nodiscard]] bool has_unclaimed() const { return next < block.outcomes.size(); }
        [[nodiscard]] bool is_finished() const { return !has_unclaimed() && workers == 0; }
    };

    Pending* least_attended() {
        Pending* least = nullptr;
        for (Pending& each : pending_) {
            if (each.has_unclaimed() && (!least || each.workers < least->workers)) least = &each;
        }
        return least;
    }

    void run(const Work& work) {
        std::unique_lock lock(mutex_);
        while (!closing_ && !failure_) {
            Pending* const each = least_attended();
            if (!each) {
                work_arrived_.wait(lock);
                continue;
            }
            ++each->workers;
            lock.unlock();
            std::exception_ptr failure;
            try {
                work_on(*each, work);
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            if (failure) failure_ = failure;
            --each->workers;
            block_finished_.notify_one();
        }
    }

    void work_on(Pending& each, const Work& work) const {
        Block& block = each.block;
        for (std::size_t index = 0; !closing_ && (index = each.next++) < block.outcomes.size();) {
            block.outcomes[index] = work(block.items, index, interrupted_);
            // What the closing cut short is no outcome.
            each.is_done[index].store(!closing_, std::memory_order_release);
        }
    }

    std::vector<Work> works_;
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
