// The core as a private extension module, which is built once for each build of the library.
#include "analysis/hint.h"
#include "analysis/obstacle.h"
#include "analysis/shortest.h"
#include "fair/fair_play.h"
#include "literal/literal_game.h"
#include "proof/certificate.h"
#include "python/batches.h"
#include "python/conversions.h"
#include "python/move_lists.h"

namespace canfield {
namespace {

const char* name_of(Verdict verdict) { return kVerdictNames[static_cast<int>(verdict)]; }

py::object to_python(int wins) { return py::int_(wins); }

py::object to_python(const Result& found) {
    return record("verdict"_a = name_of(found.verdict), "nodes"_a = found.nodes,
                  "limit"_a = static_cast<int>(found.limit), "cards"_a = found.cards,
                  "optimal"_a = found.optimal, "line"_a = to_line(found.solution));
}

py::object to_python(const Shortest& found) {
    return record("verdict"_a = name_of(found.verdict), "nodes"_a = found.nodes,
                  "lower_bound"_a = found.lower_bound, "line"_a = to_line(found.solution));
}

py::object to_python(const Hint& found) {
    return record("verdict"_a = name_of(found.verdict), "nodes"_a = found.nodes,
                  "plan"_a = to_line(found.plan), "line"_a = to_line(found.line));
}

py::object to_python(const Certificate& found) {
    return record("verdict"_a = name_of(found.verdict), "limit"_a = static_cast<int>(found.limit),
                  "is_too_large"_a = found.is_too_large, "states"_a = found.states);
}

py::object to_python(const std::optional<Obstacle>& found) {
    if (!found) return py::none();
    return record("is_stuck"_a = found->is_stuck, "reserve_left"_a = found->reserve_left,
                  "never_up"_a = to_bytes(found->never_up));
}

// An engine as Python holds it. A pool's threads copy only the engine, so they need no GIL.
template <class Engine>
struct Held {
    Engine engine;
    py::function on_long_search;
};

// Makes a method, which takes a row and its redeals, of a search that takes a position.
template <class Engine, class Search>
void define_search(py::class_<Held<Engine>>& engine_class, const char* name, Search search) {
    const auto method = [search](const Held<Engine>& held, std::string_view row, int redeals) {
        const Position position = read_row(from_bytes(row), redeals, held.engine.rules);
        return to_python(
            interruptibly(held.on_long_search, [&](const Interrupted& stop, Released&) {
                return std::invoke(search, held.engine, position, stop);
            }));
    };
    engine_class.def(name, method, "row"_a, "redeals"_a);
}

template <class Engine>
void define_solving(py::class_<Held<Engine>>& engine_class) {
    define_search(engine_class, "solve", [](const Engine& engine, auto& position, auto& stop) {
        return engine.solve(position, true, stop);
    });
    const auto start_pool =
        [](const Held<Engine>& held, const std::vector<std::optional<Referee>>& referees,
           bool keep_lines) { return start_solving(held.engine, referees, keep_lines); };
    engine_class.def("start_pool", start_pool, "referees"_a, "keep_lines"_a);
}

py::object find_shortest(const Held<Solver>& held, std::string_view row, int redeals,
                         const py::object& report, bool count_turns) {
    const Solver& solver = held.engine;
    const Position position = read_row(from_bytes(row), redeals, solver.rules);
    return to_python(interruptibly(held.on_long_search, [&](const Interrupted& interrupted,
                                                            Released& released) {
        return shortest(solver, position, count_turns, interrupted, [&](const Shortest& so_far) {
            if (report.is_none()) return;
            released.with_gil([&] { call_python(report, py::make_tuple(to_python(so_far))); });
        });
    }));
}

py::object fair_hint(const Held<FairPlay>& held, std::string_view row, int redeals,
                     std::string_view unseen) {
    const FairPlay& player = held.engine;
    const Position position = read_row(from_bytes(row), redeals, player.rules);
    Cards cards = 0;
    for (int card = 0; card < kPackSize; ++card) {
        const auto name = static_cast<char>(position.names[card]);
        cards |= only_if(unseen.find(name) != std::string_view::npos, card_at(card));
    }
    return to_python(
        interruptibly(held.on_long_search, [&](const Interrupted& interrupted, Released&) {
            return player.hint(position, cards, interrupted);
        }));
}

// Every engine is made from its rules, an account, what to call in a long search, and its settings.
Held<Solver> make_solver(const Rules& rules, MemoryAccount& account, py::function on_long_search,
                         Nodes max_nodes, std::optional<double> seconds, std::size_t memory,
                         bool best_score, bool tidy, const std::vector<std::string>& without) {
    Solver solver{rules, {max_nodes, seconds, memory, &account}, {}, best_score, tidy};
    for (const std::string& name : without) switch_off(solver.switches, name);
    return {solver, std::move(on_long_search)};
}

Held<FairPlay> make_player(const Rules& rules, MemoryAccount& account, py::function on_long_search,
                           bool strong, std::uint64_t seed) {
    return {FairPlay{rules, strong, seed, {.account = &account}}, std::move(on_long_search)};
}

Held<Grader> make_grader(const Rules& rules, MemoryAccount& /*unused*/, py::function on_long_search,
                         int games) {
    return {Grader{rules, games}, std::move(on_long_search)};
}

// These three are for tests and benchmarks.
const char* solve_relaxed(const Held<Solver>& held, std::string_view row, int redeals, Level level,
                          int goal) {
    const Solver& solver = held.engine;
    const Position position = read_row(from_bytes(row), redeals, solver.rules);
    return name_of(solver.solve_relaxed(position, level, goal));
}

Nodes perft(const Held<Solver>& held, std::string_view row, int depth) {
    return held.engine.perft(read_row(from_bytes(row), 0, held.engine.rules), depth);
}

py::list steps(const Held<Solver>& held, std::string_view row, int redeals) {
    const Solver& solver = held.engine;
    const Position position = read_row(from_bytes(row), redeals, solver.rules);
    const LiteralGame game(position, solver.rules);
    py::list lines;
    for (const Step step : game.steps(game.start())) lines.append(to_line(game.write({step})));
    return lines;
}

void define(py::module_& module) {
    py::dict scopes;
    for (const Technique& technique : kTechniques)
        scopes[py::str(technique.name)] = technique.scope;
    module.attr("TECHNIQUES") = scopes;
    const py::class_<Record> found(module, "Record", py::module_local(), py::dynamic_attr());
    py::class_<Rules>(module, "Rules", py::module_local())
        .def(py::init(&checked_rules), "draw"_a, "passes"_a, "runs"_a, "take_back"_a,
             "base_cards"_a, "spaces"_a);
    define_batches(module);
    define_move_lists(module);

    py::class_<Level>(module, "Level", py::module_local())
        .def(py::init<int, bool, bool>(), "ordered"_a = 0, py::kw_only(), "keep_names"_a = false,
             "columns"_a = false);

    // It is never freed, as a pool's threads may use it to the last.
    py::class_<MemoryAccount, std::unique_ptr<MemoryAccount, py::nodelete>>(module, "MemoryAccount",
                                                                            py::module_local())
        .def(py::init())
        .def("set_free_memory", &MemoryAccount::set_free_memory, "size"_a, "threads"_a);

    py::class_<Held<Solver>> solver(module, "Solver", py::module_local());
    solver.def(py::init(&make_solver))
        .def("solve_relaxed", solve_relaxed, "row"_a, "redeals"_a, "level"_a, "goal"_a = kPackSize)
        .def("shortest", find_shortest, "row"_a, "redeals"_a, "report"_a = py::none(),
             "count_turns"_a = false)
        .def("perft", perft, "row"_a, "depth"_a)
        .def("steps", steps, "row"_a, "redeals"_a);
    define_solving(solver);
    define_search(solver, "hint", find_hint);
    define_search(solver, "obstacle", obstacle);
    define_search(solver, "certify", [](const Solver& engine, auto& position, auto& stop) {
        return certify(position, engine.rules, engine.limits, stop);
    });

    py::class_<Held<FairPlay>> player(module, "Player", py::module_local());
    player.def(py::init(&make_player)).def("hint", fair_hint, "row"_a, "redeals"_a, "unseen"_a);
    define_solving(player);

    py::class_<Held<Grader>> grader(module, "Grader", py::module_local());
    grader.def(py::init(&make_grader)).def("start_pool", [](const Held<Grader>& held, int threads) {
        return start_grading(held.engine, threads);
    });
    define_search(grader, "wins", &Grader::wins);
}

}  // namespace
}  // namespace canfield

PYBIND11_MODULE(CANFIELD_MODULE, module, pybind11::mod_gil_not_used()) { canfield::define(module); }
