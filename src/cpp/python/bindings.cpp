// The private extension module. It is built twice, as CANFIELD_MODULE, and checks all it is given.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#ifdef CANFIELD_HAS_TUNED_BUILD
#include <cpuid.h>
#endif

#include "analysis/hint.h"
#include "analysis/obstacle.h"
#include "analysis/shortest/shortest.h"
#include "fair/fair_play.h"
#include "solver/pool.h"
#include "solver/solver.h"

namespace py = pybind11;
using namespace pybind11::literals;

namespace canfield {
namespace {

std::map<std::string, bool Switches::*> techniques() {
    return {{"safe_moves", &Switches::safe_moves},
            {"pointer_dominance", &Switches::pointer_dominance},
            {"spare_passes", &Switches::spare_passes},
            {"relaxations", &Switches::relaxations},
            {"on_demand", &Switches::on_demand},
            {"forget_names", &Switches::forget_names},
            {"pins", &Switches::pins},
            {"timeline", &Switches::timeline},
            {"burial", &Switches::burial},
            {"probes", &Switches::probes},
            {"suspects", &Switches::suspects},
            {"back_off", &Switches::back_off},
            {"deepening", &Switches::deepening},
            {"move_order", &Switches::move_order},
            {"guidance", &Switches::guidance},
            {"take_backs_last", &Switches::take_backs_last}};
}

bool runs_tuned_build() {
#ifdef CANFIELD_HAS_TUNED_BUILD
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    const bool lzcnt = __get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx) && (ecx & bit_LZCNT);
    return lzcnt && __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("sse4.2") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

int within(int value, int least, int most, const std::string& name) {
    if (value < least || value > most) throw py::value_error(name + " is out of range");
    return value;
}

template <class T>
py::bytes to_bytes(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::vector<std::uint8_t> from_bytes(const py::bytes& bytes) {
    const std::string_view view = bytes;
    return {view.begin(), view.end()};
}

template <class Engine>
Position to_position(const py::bytes& row, int redeals, const Engine& engine) {
    const std::vector<std::uint8_t> bytes = from_bytes(row);
    if (bytes.size() != kRowSize) throw py::value_error("a row has the wrong size");
    return {Row(bytes), redeals, engine.rules};
}

Runs runs_named(const std::string& name) {
    if (name == "any") return Runs::kAny;
    if (name == "whole") return Runs::kWhole;
    if (name == "top-or-whole") return Runs::kTopOrWhole;
    throw py::value_error("no such runs: " + name);
}

Solver make_solver(int draw, std::optional<int> passes, const std::string& runs, bool take_back,
                   bool free_base, bool spaces_from_waste, bool best_score, bool tidy,
                   Nodes max_nodes, std::optional<double> seconds, std::size_t memory,
                   const std::vector<std::string>& without) {
    const Rules rules{within(draw, 1, 3, "draw"), take_back,         free_base,
                      runs_named(runs),           spaces_from_waste, passes};
    Solver solver{rules, {max_nodes, seconds, memory}, {}, best_score, tidy};
    for (const std::string& name : without) {
        const auto known = techniques();
        if (!known.contains(name)) throw py::value_error("no such technique: " + name);
        solver.switches.*known.at(name) = false;
    }
    return solver;
}

// Runs `search` without the GIL, and hands it a function that looks for Ctrl-C.
template <class Search>
auto interruptibly(Search search) {
    using Clock = std::chrono::steady_clock;
    // Taking the GIL can mean waiting for another thread, so look only now and then.
    auto checked = Clock::now();
    const std::function<bool()> check_signals = [&checked] {
        if (Clock::now() - checked < std::chrono::milliseconds(50)) return false;
        const py::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        checked = Clock::now();
        return false;
    };
    const py::gil_scoped_release no_gil;
    return search(check_signals);
}

py::tuple solve(const Solver& solver, const py::bytes& row, int redeals) {
    const Position position = to_position(row, redeals, solver);
    const Result result =
        interruptibly([&](const auto& signals) { return solver.solve(position, true, signals); });
    return py::make_tuple(static_cast<int>(result.verdict), result.nodes, result.cards,
                          result.optimal, to_bytes(result.solution));
}

py::tuple find_shortest(const Solver& solver, const py::bytes& row, int redeals, bool estimate,
                        bool beam) {
    const Position position = to_position(row, redeals, solver);
    const ShortSwitches switches{solver.switches.safe_moves, solver.switches.pointer_dominance,
                                 estimate, beam};
    const Shortest found = interruptibly(
        [&](const auto& signals) { return shortest(solver, position, switches, signals); });
    return py::make_tuple(static_cast<int>(found.verdict), found.nodes, found.lower_bound,
                          to_bytes(found.solution));
}

py::tuple find_advice(const Solver& solver, const py::bytes& row, int redeals) {
    const Position position = to_position(row, redeals, solver);
    const Advice found =
        interruptibly([&](const auto& signals) { return advise(solver, position, signals); });
    return py::make_tuple(static_cast<int>(found.verdict), found.nodes, to_bytes(found.plan),
                          to_bytes(found.rest));
}

py::object find_obstacle(const Solver& solver, const py::bytes& row, int redeals) {
    const Position position = to_position(row, redeals, solver);
    const std::optional<Obstacle> found =
        interruptibly([&](const auto& signals) { return obstacle(solver, position, signals); });
    if (!found) return py::none();
    return py::make_tuple(found->is_stuck, found->reserve_left, to_bytes(found->never_up));
}

py::tuple play(const FairPlay& player, const py::bytes& row, int redeals) {
    const Position position = to_position(row, redeals, player);
    const Result result =
        interruptibly([&](const auto& signals) { return player.solve(position, true, signals); });
    return py::make_tuple(result.cards, to_bytes(result.solution));
}

Nodes count_wins(const Grader& grader, const py::bytes& row, int redeals) {
    const Position position = to_position(row, redeals, grader);
    return interruptibly(
               [&](const auto& signals) { return grader.solve(position, false, signals); })
        .nodes;
}

template <class Engine>
std::unique_ptr<Pool> start_pool(const Engine& engine, int threads, bool solutions) {
    return std::make_unique<Pool>(engine, threads, solutions);
}

int solve_relaxed(const Solver& solver, const py::bytes& row, int redeals, int ordered,
                  bool keep_names, bool timeline, int goal) {
    if (timeline && solver.rules.draw != 1) throw py::value_error("a timeline needs draw 1");
    const Level level{within(ordered, 0, kMaxStock, "ordered"), keep_names, true, timeline};
    return static_cast<int>(solver.solve_relaxed(to_position(row, redeals, solver), level,
                                                 within(goal, 1, kPackSize, "goal")));
}

// The tag, then a block's verdicts, node counts, scores, which scores are optimal, and where its
// lines lie in the moves that follow.
py::object take(Pool& pool, double seconds) {
    const std::optional<Pool::Block> block = [&] {
        const py::gil_scoped_release no_gil;
        return pool.take(seconds);
    }();
    if (!block) return py::none();
    std::vector<Verdict> verdicts;
    std::vector<Nodes> nodes;
    std::vector<std::uint8_t> cards;
    std::vector<std::uint8_t> optimal;
    std::vector<std::uint32_t> bounds{0};
    Solution moves;
    for (const Result& result : block->results) {
        verdicts.push_back(result.verdict);
        nodes.push_back(result.nodes);
        cards.push_back(result.cards);
        optimal.push_back(result.optimal);
        moves.insert(moves.end(), result.solution.begin(), result.solution.end());
        bounds.push_back(static_cast<std::uint32_t>(moves.size()));
    }
    return py::make_tuple(block->tag, to_bytes(verdicts), to_bytes(nodes), to_bytes(cards),
                          to_bytes(optimal), to_bytes(bounds), to_bytes(moves));
}

void define(py::module_& module) {
    py::list names;
    for (const auto& [name, member] : techniques()) names.append(name);
    module.attr("TECHNIQUES") = names;
    module.def("runs_tuned_build", runs_tuned_build);

    py::class_<Pool>(module, "Pool", py::module_local())
        .def(
            "submit",
            [](Pool& pool, std::size_t tag, const py::bytes& rows, std::vector<int> redeals) {
                pool.submit(tag, from_bytes(rows), std::move(redeals));
            },
            "tag"_a, "rows"_a, "redeals"_a)
        .def("take", take, "seconds"_a)
        .def("decided", &Pool::decided)
        .def("close", &Pool::close);

    py::class_<FairPlay>(module, "Player", py::module_local())
        .def("play", play, "row"_a, "redeals"_a)
        .def("start_pool", start_pool<FairPlay>, "threads"_a, "solutions"_a);

    py::class_<Grader>(module, "Grader", py::module_local())
        .def("wins", count_wins, "row"_a, "redeals"_a)
        .def("start_pool", start_pool<Grader>, "threads"_a, "solutions"_a);

    py::class_<Solver>(module, "Solver", py::module_local())
        .def(py::init(&make_solver), py::kw_only(), "draw"_a, "passes"_a, "runs"_a, "take_back"_a,
             "free_base"_a, "spaces_from_waste"_a, "best_score"_a, "tidy"_a, "max_nodes"_a,
             "seconds"_a, "memory"_a, "without"_a)
        .def("solve", solve, "row"_a, "redeals"_a)
        .def("shortest", find_shortest, "row"_a, "redeals"_a, py::kw_only(), "estimate"_a = true,
             "beam"_a = true)
        .def("advise", find_advice, "row"_a, "redeals"_a)
        .def("obstacle", find_obstacle, "row"_a, "redeals"_a)
        .def("solve_relaxed", solve_relaxed, "row"_a, "redeals"_a, py::kw_only(), "ordered"_a = 0,
             "keep_names"_a = false, "timeline"_a = false, "goal"_a = kPackSize)
        .def(
            "perft",
            [](const Solver& solver, const py::bytes& row, int depth) {
                return solver.perft(to_position(row, 0, solver),
                                    within(depth, 0, kPackSize, "depth"));
            },
            "row"_a, "depth"_a)
        .def(
            "player",
            [](const Solver& solver, bool strong, std::uint64_t seed) {
                return FairPlay{solver.rules, strong, seed};
            },
            py::kw_only(), "strong"_a, "seed"_a)
        .def(
            "grader", [](const Solver& solver, int games) { return Grader{solver.rules, games}; },
            py::kw_only(), "games"_a)
        .def("start_pool", start_pool<Solver>, "threads"_a, "solutions"_a);
}

}  // namespace
}  // namespace canfield

PYBIND11_MODULE(CANFIELD_MODULE, module) { canfield::define(module); }
