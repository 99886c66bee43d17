#include "solver/pool.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <utility>

namespace canfield {

void Pool::start(int threads) {
    try {
        for (int thread = 0; thread < threads; ++thread) threads_.emplace_back([this] { work(); });
    } catch (...) {
        close();
        throw;
    }
}

void Pool::submit(std::size_t tag, std::vector<std::uint8_t> rows, std::vector<int> redeals) {
    if (rows.size() % kRowSize != 0) throw std::invalid_argument("a row is incomplete");
    std::vector<Result> results(rows.size() / kRowSize);
    redeals.resize(results.size());
    const std::scoped_lock lock(mutex_);
    jobs_.emplace_back().block = {tag, std::move(rows), std::move(redeals), std::move(results)};
    work_arrived_.notify_all();
}

std::optional<Pool::Block> Pool::take(double seconds) {
    std::unique_lock lock(mutex_);
    auto finished = jobs_.end();
    block_finished_.wait_for(lock, std::chrono::duration<double>(seconds), [&] {
        finished = std::ranges::find_if(
            jobs_, [](const Job& job) { return !job.has_unclaimed() && job.workers == 0; });
        return failure_ || finished != jobs_.end();
    });
    if (failure_) std::rethrow_exception(failure_);
    if (finished == jobs_.end()) return std::nullopt;
    Block block = std::move(finished->block);
    jobs_.erase(finished);
    taken_ += block.results.size();
    return block;
}

std::size_t Pool::decided() {
    const std::scoped_lock lock(mutex_);
    std::size_t total = taken_;
    for (const Job& job : jobs_) total += std::min(job.next.load(), job.block.results.size());
    return total;
}

void Pool::close() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    work_arrived_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
}

void Pool::work() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        const auto job = std::ranges::find_if(jobs_, &Job::has_unclaimed);
        if (job == jobs_.end()) {
            work_arrived_.wait(lock);
            continue;
        }
        ++job->workers;
        lock.unlock();
        std::exception_ptr failure;
        try {
            work_on(*job);
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure) failure_ = failure;
        --job->workers;
        block_finished_.notify_one();
    }
}

void Pool::work_on(Job& job) const {
    Block& block = job.block;
    for (std::size_t index = 0; !closing_ && (index = job.next++) < block.results.size();) {
        const Position position(Row(&block.rows[index * kRowSize], kRowSize), block.redeals[index],
                                rules_);
        block.results[index] = solve_(position);
    }
}

}  // namespace canfield
