// Threads that decide blocks of positions.
//
// Threads claim one position at a time and run on from one block into the next, so a hard deal
// holds up nothing but its own block, and every thread is busy until the last position is claimed.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "solver/solver.h"

namespace canfield {

class Pool {
public:
    struct Block {
        std::size_t tag = 0;
        std::vector<std::uint8_t> rows;
        std::vector<int> redeals;
        std::vector<Result> results;
    };

    // The engine is a Solver, or anything else with its `rules` and `solve`.
    template <class Engine>
    Pool(const Engine& engine, int threads, bool want_solutions)
        : rules_(engine.rules), solve_([this, engine, want_solutions](const Position& position) {
              return engine.solve(position, want_solutions, interrupted_);
          }) {
        start(threads);
    }

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { close(); }

    // `redeals` are those made so far in each position. Any that are left out are 0.
    void submit(std::size_t tag, std::vector<std::uint8_t> rows, std::vector<int> redeals = {});

    // Waits this long for any block to be finished. Rethrows what a thread has thrown.
    std::optional<Block> take(double seconds);

    // How many positions have been decided so far, roughly.
    [[nodiscard]] std::size_t decided();

    // Drops the work that is left and joins the threads.
    void close();

private:
    struct Job {
        Block block;
        std::atomic<std::size_t> next = 0;
        int workers = 0;

        [[nodiscard]] bool has_unclaimed() const { return next < block.results.size(); }
    };

    void start(int threads);
    void work();
    void work_on(Job& job) const;

    Rules rules_;
    std::function<Result(const Position&)> solve_;
    std::atomic<bool> closing_ = false;
    std::function<bool()> interrupted_ = [this] { return closing_.load(); };
    std::vector<std::thread> threads_;

    std::mutex mutex_;  // guards all below, and each job's `workers`
    std::condition_variable work_arrived_;
    std::condition_variable block_finished_;
    std::list<Job> jobs_;
    std::size_t taken_ = 0;
    std::exception_ptr failure_;
};

}  // namespace canfield
