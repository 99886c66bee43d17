// Solves deals on one thread without Python, for perf and Valgrind.
//
//   profile deals=20000 draw=1 runs=whole lines=1 without=burial
//
// The rules are demon's but for the fields that are given. The signature is the total of nodes,
// as `canfield bench --scheme canfield` prints it. To time a technique, compare its run with one
// that has `without=usual`: see reductions/usual.h.
#include <chrono>
#include <cstdio>
#include <map>
#include <span>
#include <string>

#include "dealing/schemes.h"
#include "solver/solver.h"

namespace {

using namespace canfield;

void run(std::span<char*> arguments) {
    std::map<std::string, std::string> options{{"deals", "20000"},
                                               {"lines", "0"},
                                               {"max_nodes", "1000000000"},
                                               {"draw", "3"},
                                               {"passes", "0"},
                                               {"runs", "any"},
                                               {"take_back", "0"},
                                               {"base_cards", "foundation-only"},
                                               {"spaces", "any"}};
    Switches switches;
    for (const std::string argument : arguments) {
        const std::string name = argument.substr(0, argument.find('='));
        require(name != argument && (options.contains(name) || name == "without"),
                "no such option");
        const std::string& value = options[name] = argument.substr(name.size() + 1);
        if (name == "without") switch_off(switches, value);
    }
    const auto number = [&](const char* name) { return std::stoi(options[name]); };
    const auto passes = number("passes") ? std::optional(number("passes")) : std::nullopt;
    const Rules rules = checked_rules(number("draw"), passes, options["runs"], number("take_back"),
                                      options["base_cards"], options["spaces"]);
    const Solver solver{rules, {std::stoull(options["max_nodes"])}, switches};
    const int deals = number("deals");
    const bool lines = number("lines");

    const Interrupted never = [] { return false; };
    const auto started = Clock::now();
    unsigned long long nodes = 0;
    int won = 0;
    for (int seed = 0; seed < deals; ++seed) {
        const Result result =
            solver.solve(read_row(row_of_deal(canfield_pack(seed)), 0, rules), lines, never);
        nodes += result.nodes;
        won += result.verdict == Verdict::kWon;
    }
    const std::chrono::duration<double> seconds = Clock::now() - started;
    std::printf("%d of %d won, %.0f deals a second, signature %llu\n", won, deals,
                deals / seconds.count(), nodes);
}

}  // namespace

int main(int count, char** arguments) {
    try {
        run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "profile: %s; see the top of bench/profile.cpp\n", error.what());
        return 2;
    }
}
