// The bindings for work on blocks of deals: dealing, and the pools that solve, grade and check.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "dealing/deals.h"
#include "dealing/schemes.h"
#include "fair/fair_play.h"
#include "python/conversions.h"
#include "python/move_lists.h"
#include "python/referee.h"
#include "support/pool.h"

namespace canfield {

// Python's `Block`: the arguments of `Deals`.
using BlockOfDeals = std::tuple<std::string_view, std::string_view, std::vector<int>>;

inline Deals deals_in(const BlockOfDeals& block) {
    const auto& [form, items, redeals] = block;
    return {form, from_bytes(items), redeals};
}

// Deals, each with a line to check.
struct Games {
    [[nodiscard]] std::size_t size() const { return deals.size(); }

    Deals deals;
    Lines lines;
};

using ResultPool = Pool<Deals, Result>;
using GradePool = Pool<Deals, int>;
using CheckPool = Pool<Games, Finding>;

// There is a referee for each thread, or none for a thread that replays nothing.
template <class Engine>
auto start_solving(const Engine& engine, const std::vector<std::optional<Referee>>& referees,
                   bool keep_lines) {
    std::vector<ResultPool::Work> works;
    works.reserve(referees.size());
    for (const std::optional<Referee>& referee : referees) {
        works.emplace_back([=](const Deals& deals, std::size_t index, const Interrupted& stop) {
            const Row row = deals.row(index);
            const int redeals = deals.redeals(index);
            const Position position = read_row(row, redeals, engine.rules);
            Result result = engine.solve(position, keep_lines || referee, stop);
            if (referee) {
                const Finding found = referee->replay(row, redeals, result.solution);
                result.replayed_cards = static_cast<std::uint8_t>(found.fault ? 0 : found.cards_up);
            }
            // Freed here, they cost the calling thread nothing. A wrong line is kept to be shown.
            result.route = Route();
            if (!keep_lines && result.replayed_cards == result.cards) result.solution = Solution();
            return result;
        });
    }
    return std::make_unique<ResultPool>(std::move(works));
}

inline auto start_grading(const Grader& grader, int threads) {
    const auto work = [grader](const Deals& deals, std::size_t index, const Interrupted& stop) {
        return grader.wins(deals.position(index, grader.rules), stop);
    };
    return std::make_unique<GradePool>(std::vector<GradePool::Work>(threads, work));
}

inline auto start_checking(const Rules& rules, std::vector<Referee> referees, bool supply_turns) {
    std::vector<CheckPool::Work> works;
    works.reserve(referees.size());
    for (Referee& referee : referees) {
        works.emplace_back([=, referee = std::move(referee)](const Games& games, std::size_t index,
                                                             const Interrupted&) {
            const Row row = games.deals.row(index);
            const int redeals = games.deals.redeals(index);
            read_row(row, redeals, rules);  // the compiled engine checks no bounds
            return referee.replay(row, redeals, games.lines[index], supply_turns);
        });
    }
    return std::make_unique<CheckPool>(std::move(works));
}

inline py::object to_python(const GradePool::Block& block) { return py::cast(block.outcomes); }

inline py::object to_python(const ResultArrays& found) {
    py::list lines(found.lines.size());
    for (std::size_t index = 0; index < found.lines.size(); ++index) {
        lines[index] = to_bytes(found.lines[index]);
    }
    return record("verdicts"_a = to_bytes(found.verdicts), "nodes"_a = to_bytes(found.nodes),
                  "limits"_a = to_bytes(found.limits), "cards"_a = to_bytes(found.cards),
                  "optimal"_a = to_bytes(found.optimal),
                  "replayed_cards"_a = to_bytes(found.replayed_cards), "lines"_a = lines);
}

inline py::object to_python(const ResultPool::Block& block) {
    return to_python(ResultArrays(block.outcomes));
}

inline py::object to_python(const CheckPool::Block& block) { return to_bytes(block.outcomes); }

template <class SomePool>
auto define_pool(py::module_& module, const char* name) {
    const auto take = [](SomePool& pool, double seconds) -> py::object {
        const auto block = [&] {
            const Released released;
            return pool.take(seconds);
        }();
        if (!block) return py::none();
        return py::make_tuple(block->tag, to_python(*block));
    };
    return py::class_<SomePool>(module, name, py::module_local())
        .def("take", take, "seconds"_a)
        .def("done", &SomePool::done)
        .def("close", &SomePool::close);
}

inline void define_batches(py::module_& module) {
    py::class_<Referee>(module, "Referee", py::module_local())
        .def(py::init<py::object, py::object>(), "compiled_engine"_a, "piles"_a);
    const auto submit_deals = []<class SomePool>(py::class_<SomePool> pool_class) {
        pool_class.def("submit", [](SomePool& pool, std::size_t tag, const BlockOfDeals& block) {
            pool.submit(tag, deals_in(block));
        });
    };
    const auto peek = [](ResultPool& pool, std::size_t tag) {
        const auto [indices, results] = pool.peek(tag);
        return py::make_tuple(indices, to_python(ResultArrays(results)));
    };
    submit_deals(define_pool<ResultPool>(module, "ResultPool").def("peek", peek));
    submit_deals(define_pool<GradePool>(module, "GradePool"));

    using BlockOfGames = std::tuple<BlockOfDeals, py::iterable, std::size_t, py::function>;
    define_pool<CheckPool>(module, "CheckPool")
        .def("submit", [](CheckPool& pool, std::size_t tag, const BlockOfGames& block) {
            const auto& [deals, lines, most_moves, read_other] = block;
            Games games{deals_in(deals), {}};
            games.lines = read_lines(lines, games.size(), most_moves, read_other);
            require(games.lines.size() == games.size(), "each deal needs one line");
            pool.submit(tag, std::move(games));
        });
    module.def("start_checking", start_checking, "rules"_a, "referees"_a, "supply_turns"_a);

    module.def("rows_of", [](const BlockOfDeals& block) {
        const Deals deals = deals_in(block);
        std::vector<Row> rows(deals.size());
        for (std::size_t index = 0; index < rows.size(); ++index) rows[index] = deals.row(index);
        return to_bytes(rows);
    });
    module.def("twister_row", [](const std::vector<std::uint32_t>& words_of_number) {
        return to_bytes(row_of_deal(twister_pack(words_of_number)));
    });
    module.def("count_whole_packs",
               [](std::string_view packs) { return count_whole_packs(from_bytes(packs)); });
}

}  // namespace canfield
