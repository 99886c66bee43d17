// The functions of canfield.h.
#include <array>
#include <atomic>
#include <chrono>
#include <limits>
#include <new>
#include <string>

#include "analysis/hint.h"
#include "c/numbering.h"
#include "c/positions.h"
#include "c/terms.h"
#include "c/text.h"
#include "canfield.h"
#include "fair/fair_play.h"
#include "fair/view.h"
#include "literal/notation.h"
#include "support/block.h"

using namespace canfield;
using namespace canfield::c;

namespace {

constexpr std::size_t kDefaultMemory = 128 << 20;  // a phone ends an app that takes much more
constexpr std::uint64_t kLastNumber = 10'000'000;

struct Failure : std::runtime_error {
    Failure(canfield_status kind, const std::string& fault) : runtime_error(fault), status(kind) {}

    canfield_status status;
};

}  // namespace

struct canfield_solver {
    Solver search{.rules = read_rules("canfield"), .limits = {.memory = kDefaultMemory}};
    double seconds = 0;
    std::atomic<bool> is_stopped = false;
    Numbering numbering;
    std::string moves;
    std::array<char, 512> message{};  // so that telling of a failure can't fail
};

namespace {

template <class Action>
canfield_status guarded(canfield_solver* solver, Action action) noexcept {
    if (!solver) return CANFIELD_BAD_INPUT;
    const auto ended = [&message = solver->message](canfield_status status, std::string_view why) {
        message[why.copy(message.data(), message.size() - 1)] = '\0';
        return status;
    };
    try {
        action();
        return ended(CANFIELD_OK, "");
    } catch (const Failure& failure) {
        return ended(failure.status, failure.what());
    } catch (const std::invalid_argument& fault) {
        return ended(CANFIELD_BAD_INPUT, fault.what());
    } catch (const std::bad_alloc&) {
        return ended(CANFIELD_NO_MEMORY, "there isn't enough memory");
    } catch (const std::exception& other) {
        return ended(CANFIELD_BUG, other.what());
    }
}

template <class Value>
Value* given(Value* pointer, const char* name) {
    if (!pointer) refuse(std::string(name) + " is NULL");
    return pointer;
}

PlayedGame game_at(const canfield_solver& solver, const canfield_position* position) {
    return read_position(*given(position, "the position"), solver.search.rules);
}

// It covers a whole call, however many searches that takes.
Interrupted when_stopped_or_late(const canfield_solver& solver) {
    if (solver.seconds == 0) return [&solver] { return solver.is_stopped.load(); };
    return [&solver, started = Clock::now()] {
        const std::chrono::duration<double> elapsed = Clock::now() - started;
        return solver.is_stopped || elapsed.count() >= solver.seconds;
    };
}

canfield_limit limit_of(const canfield_solver& solver, Limit limit) {
    if (limit == Limit::kNone) return CANFIELD_LIMIT_NONE;
    if (limit == Limit::kNodes) return CANFIELD_LIMIT_NODES;
    if (limit != Limit::kTime) return CANFIELD_LIMIT_MEMORY;
    return solver.is_stopped || solver.seconds == 0 ? CANFIELD_LIMIT_STOPPED : CANFIELD_LIMIT_TIME;
}

// Plays the moves of a search, each of which must be legal.
void replay(PlayedGame game, const Solution& line, Verdict verdict) {
    bool is_legal = true;
    for_each_move(line, [&](int move) { is_legal = is_legal && game.play(move); });
    if (!is_legal || (verdict == Verdict::kWon && !game.position().board.is_won())) {
        throw std::logic_error("the solver's moves failed their replay; please report this bug");
    }
}

// `search` is given the game and what interrupts it, and says what it has found.
template <class Search>
canfield_status answer(canfield_solver* solver, const canfield_position* position,
                       canfield_result* result, Search search) {
    return guarded(solver, [&] {
        given(result, "the result");
        const PlayedGame game = game_at(*solver, position);
        // A short search never looks whether it has been stopped.
        const Result found = solver->is_stopped ? Result{.limit = Limit::kTime}
                                                : search(game, when_stopped_or_late(*solver));
        solver->moves = write_moves(found.solution, " ");
        *result = {static_cast<canfield_verdict>(found.verdict), limit_of(*solver, found.limit),
                   found.nodes, solver->moves.c_str()};
    });
}

std::uint64_t winnable_seed(canfield_solver& solver, const Scheme& scheme, std::uint64_t number) {
    Numbering& known = solver.numbering;
    const Limit limit = known.extend(solver.search, scheme, number, when_stopped_or_late(solver));
    if (known.seeds.size() >= number) return known.seeds[number - 1];
    constexpr std::array kCauses{"ended", "ran out of nodes", "ran out of time",
                                 "ran out of memory", "was stopped"};
    throw Failure(CANFIELD_UNDECIDED,
                  "the search of seed " + std::to_string(known.next_seed) + " " +
                      kCauses[limit_of(solver, limit)] + ", so no deal from number " +
                      std::to_string(known.seeds.size() + 1) + " on could be numbered");
}

}  // namespace

canfield_solver* canfield_new() {
    try {
        return new canfield_solver;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void canfield_free(canfield_solver* solver) {
    delete solver;
    Block::free_spares();
}

const char* canfield_message(const canfield_solver* solver) {
    return solver ? solver->message.data() : "the solver is NULL";
}

canfield_status canfield_set_rules(canfield_solver* solver, const char* rules) {
    return guarded(solver, [&] { solver->search.rules = read_rules(given(rules, "the text")); });
}

canfield_status canfield_set_limits(canfield_solver* solver, std::uint64_t max_nodes,
                                    double seconds, std::uint64_t bytes) {
    return guarded(solver, [&] {
        require(seconds >= 0, "the time limit must be a number of seconds, or 0 for none");
        const auto memory = static_cast<std::size_t>(
            std::min<std::uint64_t>(bytes, std::numeric_limits<std::size_t>::max()));
        solver->search.limits = {.max_nodes = max_nodes ? max_nodes : kUnlimited,
                                 .memory = memory ? memory : kDefaultMemory};
        solver->seconds = seconds;
    });
}

canfield_status canfield_deal(canfield_solver* solver, const char* scheme, const char* seed,
                              canfield_position* position) {
    return guarded(solver, [&] {
        const Pack pack =
            Scheme::named(given(scheme, "the scheme")).read_seed(given(seed, "the seed"));
        *given(position, "the position") = write_position(dealt(pack, solver->search.rules), 0);
    });
}

canfield_status canfield_winnable_deal(canfield_solver* solver, const char* scheme,
                                       std::uint64_t number, std::uint64_t* seed,
                                       canfield_position* position) {
    return guarded(solver, [&] {
        given(seed, "the seed");
        given(position, "the position");
        require(number >= 1 && number <= kLastNumber,
                "a deal's number must be a whole number from 1 to 10,000,000");
        const Scheme& dealer = Scheme::named(given(scheme, "the scheme"));
        *seed = winnable_seed(*solver, dealer, number);
        *position = write_position(dealt(dealer.pack_of(*seed), solver->search.rules), 0);
    });
}

canfield_status canfield_legal_moves(canfield_solver* solver, const canfield_position* position,
                                     const char** moves) {
    return guarded(solver, [&] {
        given(moves, "the place for the moves");
        solver->moves = write_moves(game_at(*solver, position).legal_moves(), " ");
        *moves = solver->moves.c_str();
    });
}

canfield_status canfield_play(canfield_solver* solver, canfield_position* position,
                              const char* moves) {
    return guarded(solver, [&] {
        PlayedGame game = game_at(*solver, position);
        std::string_view rest = given(moves, "the text");
        std::size_t played = 0;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            const int move = read_move(word);
            ++played;
            if (move != kNoSuchMove && game.play(move)) continue;
            const std::string place = "move " + std::to_string(played) + ": " + quote(word);
            if (move == kNoSuchMove) {
                refuse(place + " is not a move; write draw, redeal, or one such as 8H-F or 6H-3");
            }
            const std::string legal = write_moves(game.legal_moves(), " ");
            throw Failure(CANFIELD_ILLEGAL_MOVE, place + " is illegal; the rules allow " +
                                                     (legal.empty() ? "no move" : legal));
        }
        *position = write_position(game.position(), game.redeals());
    });
}

canfield_status canfield_solve(canfield_solver* solver, const canfield_position* position,
                               canfield_result* result) {
    return answer(solver, position, result, [&](const PlayedGame& game, const Interrupted& stop) {
        Result found = solver->search.solve(game.position(), true, stop);
        replay(game, found.solution, found.verdict);
        return found;
    });
}

canfield_status canfield_hint(canfield_solver* solver, const canfield_position* position,
                              canfield_result* result) {
    return answer(solver, position, result, [&](const PlayedGame& game, const Interrupted& stop) {
        const Hint hint = find_hint(solver->search, game.position(), stop);
        replay(game, hint.line, hint.verdict);
        Result found{.verdict = hint.verdict, .limit = hint.limit, .nodes = hint.nodes};
        for_each_move(hint.plan, [&](int move) {
            if (found.solution.empty()) found.solution.push_back(static_cast<MoveCode>(move));
        });
        return found;
    });
}

canfield_status canfield_fair_hint(canfield_solver* solver, const canfield_position* position,
                                   canfield_result* result) {
    return answer(solver, position, result, [&](const PlayedGame& game, const Interrupted& stop) {
        const FairPlay player{solver->search.rules, true, 0, solver->search.limits};
        // A player that was hurried would give other moves.
        bool was_hurried = false;
        Result found = player.hint(game.position(), fair::unseen_in(game.position()),
                                   [&] { return was_hurried = was_hurried || stop(); });
        if (was_hurried) return Result{.limit = Limit::kTime, .nodes = found.nodes};
        found.verdict = Verdict::kUnknown;
        replay(game, found.solution, found.verdict);
        return found;
    });
}

void canfield_stop(canfield_solver* solver) {
    if (solver) solver->is_stopped = true;
}

void canfield_resume(canfield_solver* solver) {
    if (solver) solver->is_stopped = false;
}
