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
                  "states"_a = found.states);
}

py::object to_python(const std::optional<Obstacle>& found) {
    if (!found) return py::none();
    return record("is_stuck"_a = found->is_stuck, "reserve_left"_a = found->reserve_left,
                  "never_up"_a = to_bytes(found->never_up));
}

// Makes a method, which takes a row and its redeals, of a search that takes a position.
template <class Engine, class Search>
void define_search(py::class_<Engine>& engine_class, const char* name, Search search) {
    const auto method = [search](const Engine& engine, std::string_view row, int redeals) {
        const Position position = read_row(from_bytes(row), redeals, engine.rules);
        return to_python(interruptibly([&](const Interrupted& interrupted, Released&) {
            return std::invoke(search, engine, position, interrupted);
        }));
    };
    engine_class.def(name, method, "row"_a, "redeals"_a);
}

template <class Engine>
void define_solving(py::class_<Engine>& engine_class) {
    define_search(engine_class, "solve", [](const Engine& engine, auto& position, auto& stop) {
        return engine.solve(position, true, stop);
    });
    engine_class.def("start_pool", start_solving<Engine>, "piles"_a, "keep_lines"_a);
}

py::object find_shortest(const Solver& solver, std::string_view row, int redeals,
                         const py::object& report) {
    const Position position = read_row(from_bytes(row), redeals, solver.rules);
    return to_python(interruptibly([&](const Interrupted& interrupted, Released& released) {
        return shortest(solver, position, interrupted, [&](const Shortest& so_far) {
            if (report.is_none()) return;
            released.with_gil([&] { call_python(report, py::make_tuple(to_python(so_far))); });
        });
    }));
}

py::object play_without_seeing(const FairPlay& player, std::string_view row, int redeals,
                               std::string_view unseen) {
    const Position position = read_row(from_bytes(row), redeals, player.rules);
    Cards cards = 0;
    for (int card = 0; card < kPackSize; ++card) {
        const auto name = static_cast<char>(position.names[card]);
        cards |= only_if(unseen.find(name) != std::string_view::npos, card_at(card));
    }
    return to_python(interruptibly([&](const Interrupted& interrupted, Released&) {
        return player.play(position, cards, true, interrupted);
    }));
}

Solver make_solver(const Rules& rules, Nodes max_nodes, std::optional<double> seconds,
                   std::size_t memory, MemoryAccount& account, bool best_score, bool tidy,
                   const std::vector<std::string>& without) {
    Solver solver{rules, {max_nodes, seconds, memory, &account}, {}, best_score, tidy};
    for (const std::string& name : without) switch_off(solver.switches, name);
    return solver;
}

// These three are for tests and benchmarks.
const char* solve_relaxed(const Solver& solver, std::string_view row, int redeals, Level level,
                          int goal) {
    const Position position = read_row(from_bytes(row), redeals, solver.rules);
    return name_of(solver.solve_relaxed(position, level, goal));
}

Nodes perft(const Solver& solver, std::string_view row, int depth) {
    return solver.perft(read_row(from_bytes(row), 0, solver.rules), depth);
}

py::list steps(const Solver& solver, std::string_view row, int redeals) {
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
    py::class_<Rules>(module, "Rules", py::module_local())
        .def(py::init(&checked_rules), "draw"_a, "passes"_a, "runs"_a, "take_back"_a,
             "base_cards"_a, "spaces"_a);
    define_batches(module);
    define_move_lists(module);

    py::class_<Level>(module, "Level", py::module_local())
        .def(py::init<int, bool, bool, bool>(), "ordered"_a = 0, py::kw_only(),
             "keep_names"_a = false, "columns"_a = false, "timeline"_a = false);

    // It is never freed, as a pool's threads may use it to the last.
    py::class_<MemoryAccount, std::unique_ptr<MemoryAccount, py::nodelete>>(module, "MemoryAccount",
                                                                            py::module_local())
        .def(py::init())
        .def("set_free_memory", &MemoryAccount::set_free_memory, "size"_a, "threads"_a);

    py::class_<Solver> solver(module, "Solver", py::module_local());
    solver
        .def(py::init(&make_solver), "rules"_a, py::kw_only(), "max_nodes"_a, "seconds"_a,
             "memory"_a, "account"_a, "best_score"_a, "tidy"_a, "without"_a)
        .def("solve_relaxed", solve_relaxed, "row"_a, "redeals"_a, "level"_a, "goal"_a = kPackSize)
        .def("shortest", find_shortest, "row"_a, "redeals"_a, "report"_a = py::none())
        .def("perft", perft, "row"_a, "depth"_a)
        .def("steps", steps, "row"_a, "redeals"_a);
    define_solving(solver);
    define_search(solver, "hint", find_hint);
    define_search(solver, "obstacle", obstacle);
    define_search(solver, "certify", [](const Solver& engine, auto& position, auto& stop) {
        return certify(position, engine.rules, engine.limits, stop);
    });

    py::class_<FairPlay> player(module, "Player", py::module_local());
    player
        .def(py::init<Rules, bool, std::uint64_t, MemoryAccount*>(), "rules"_a, "strong"_a,
             "seed"_a, "account"_a)
        .def("play_without_seeing", play_without_seeing, "row"_a, "redeals"_a, "unseen"_a);
    define_solving(player);

    py::class_<Grader> grader(module, "Grader", py::module_local());
    grader.def(py::init<Rules, int>(), "rules"_a, "games"_a)
        .def("start_pool", start_grading, "threads"_a);
    define_search(grader, "wins", &Grader::wins);
}

}  // namespace
}  // namespace canfield

PYBIND11_MODULE(CANFIELD_MODULE, module) { canfield::define(module); }
