#include "solver.h"

#include <new>
#include <vector>

#include "deepening.h"
#include "expand.h"
#include "game.h"
#include "relaxation.h"
#include "search.h"

namespace canfield {
namespace {

template <class V>
std::vector<Move> with_safe_moves(const Game<V>& game, const std::vector<Move>& line) {
    std::vector<Move> moves;
    moves.reserve(line.size() + kPackSize);
    const auto record = [&moves](Move move) { moves.push_back(move); };
    State state = game.adopt(game.deal().start);
    game.settle(state, record);
    for (const Move move : line) {
        record(move);
        game.play(state, move);
        game.settle(state, record);
    }
    return moves;
}

template <class V>
Nodes count_lines(const Game<V>& game, const State& state, int depth) {
    if (depth <= 0) return 1;
    const Moves moves = game.moves(state, game.deal().stock.reach(state.pointer, state.stock));
    Nodes lines = 0;
    for (const bool up : {true, false}) {
        for (Cards rest = up ? moves.up : moves.to_column; rest; rest &= rest - 1) {
            State next = state;
            game.play(next, {first_index(rest), up});
            game.settle(next);
            lines += count_lines(game, next, depth - 1);
        }
    }
    return lines;
}

}  // namespace

Result Solver::solve(const Position& position, bool want_solution,
                     const std::function<bool()>& interrupted) const {
    const Deal deal(position, rules.draw);
    Budget budget(limits, interrupted);
    Result result;
    const auto decide = [&]<class V>(V) {
        Deepening<V> search(deal, switches, budget);
        const Verdict verdict = search.run();
        if (verdict == Verdict::kWon && want_solution) {
            const Game<V> game(deal, switches);
            result.solution = expand(position, rules, with_safe_moves(game, search.line()));
        }
        return verdict;
    };
    try {
        // Few wins need a take-back, and the search without them is far smaller. Its losses prove
        // nothing about the real rules.
        Rules no_take_back = rules;
        no_take_back.take_back = false;
        const bool won_without = rules.take_back && switches.take_backs_last &&
                                 with_variant(no_take_back, decide) == Verdict::kWon;
        result.verdict = won_without ? Verdict::kWon : with_variant(rules, decide);
    } catch (const LimitReached&) {
        result.verdict = Verdict::kUnknown;
    } catch (const std::bad_alloc&) {
        result.verdict = Verdict::kUnknown;  // the machine ran out before the limit did
    }
    result.nodes = budget.nodes();
    return result;
}

Verdict Solver::solve_relaxed(const Position& position, int ordered) const {
    const Deal deal(position, rules.draw);
    Budget budget(limits, [] { return false; });
    Context context{switches, budget, {}};
    try {
        return with_variant(rules, [&]<class V>(V) {
            return Search(Relaxation<V>(deal, switches, {ordered}), context).run(deal.start);
        });
    } catch (const LimitReached&) {
        return Verdict::kUnknown;
    }
}

Nodes Solver::perft(const Position& position, int depth) const {
    const Deal deal(position, rules.draw);
    return with_variant(rules, [&]<class V>(V) {
        const Game<V> game(deal, switches);
        State state = game.adopt(deal.start);
        game.settle(state);
        return count_lines(game, state, depth);
    });
}

}  // namespace canfield
