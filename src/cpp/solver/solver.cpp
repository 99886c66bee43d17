#include "solver/solver.h"

#include <utility>

#include "games/set_game.h"
#include "literal/tidy.h"
#include "search/any_deepening.h"
#include "search/dash.h"
#include "search/trials.h"
#include "solver/expand.h"

namespace canfield {
namespace {

// The work on one position. What it has found so far is still there if a limit ends it.
class Solving {
public:
    Solving(const Solver& solver, const Position& position, Budget& budget)
        : switches_(solver.switches), setup_(position, solver.rules), budget_(&budget) {
        best_.cards_up = count(position.board.foundations);
        if (position.board.is_won()) verdict_ = Verdict::kWon;  // whatever limit is then hit
        // No card needs more than one redeal.
        if (switches_.spare_passes && position.board.redeals_left >= position.talon.size()) {
            setup_.rules.passes.reset();
        }
    }

    [[nodiscard]] Verdict verdict() const { return verdict_; }
    [[nodiscard]] const Line& best() const { return best_; }

    // A dash makes no move without a purpose.
    [[nodiscard]] bool may_have_detours() const { return !has_dashed_home_; }

    void decide(bool want_line) {
        if (starts_with_a_dash(setup_, switches_)) {
            has_dashed_home_ =
                setup_.rules.free_base ? dash<true>(want_line) : dash<false>(want_line);
            if (has_dashed_home_) return;
        }
        Trials search(setup_, switches_, *budget_);
        verdict_ = search.decide();
        if (verdict_ == Verdict::kWon) best_ = want_line ? search.line() : Line{{}, kPackSize};
    }

    // Asks for one card more until that is proved too many. True if it was.
    bool raise_score(bool at_a_glance) {
        constexpr Nodes kNodesInAGlance = 200;
        Setup setup = setup_;
        setup.goal = best_.cards_up + 1;
        const auto search = search_of(setup, switches_, *budget_);
        while (best_.cards_up < kPackSize && (!at_a_glance || budget_->nodes() < kNodesInAGlance)) {
            setup.goal = best_.cards_up + 1;
            search->start_again();
            Verdict verdict = search->next_round();
            while (verdict == Verdict::kUnknown && !at_a_glance) verdict = search->next_round();
            if (verdict == Verdict::kLost) verdict_ = Verdict::kLost;
            if (verdict != Verdict::kWon) return verdict == Verdict::kLost;
            best_ = search->line();
        }
        if (best_.cards_up == kPackSize) verdict_ = Verdict::kWon;
        return best_.cards_up == kPackSize;
    }

private:
    template <bool FreeBase>
    bool dash(bool want_line) {
        Dash<FreeBase> search(setup_, switches_, *budget_);
        if (!search.wins()) return false;
        verdict_ = Verdict::kWon;
        best_ = want_line ? search.line() : Line{{}, kPackSize};
        return true;
    }

    Switches switches_;
    Setup setup_;
    Budget* budget_;
    Verdict verdict_ = Verdict::kUnknown;
    Line best_;
    bool has_dashed_home_ = false;
};

template <class V>
Nodes count_lines(const SetGame<V>& game, const StateOf<V>& state, int depth) {
    if (depth <= 0) return 1;
    const Moves moves = game.moves(state);
    Nodes lines = 0;
    for (const bool up : {true, false}) {
        for (Cards rest = up ? moves.up : moves.to_column; rest; rest &= rest - 1) {
            StateOf<V> next = state;
            game.play(next, {first_index(rest), up});
            game.settle(next);
            lines += count_lines(game, next, depth - 1);
        }
    }
    return lines;
}

}  // namespace

Result Solver::solve(const Position& position, bool want_solution,
                     const Interrupted& interrupted) const {
    Budget budget(limits, interrupted);
    Solving solving(*this, position, budget);
    Result result;
    result.limit = within_limits([&] {
        // A first score is had at once, so that a limit never leaves none.
        result.optimal = best_score && solving.raise_score(/*at_a_glance=*/true);
        if (!result.optimal) solving.decide(want_solution);
    });
    result.optimal |= solving.verdict() == Verdict::kWon;
    if (best_score && !result.optimal) {
        const Limit limit =
            within_limits([&] { result.optimal = solving.raise_score(/*at_a_glance=*/false); });
        if (result.optimal || result.limit != Limit::kStarved) result.limit = limit;
    }
    result.verdict = solving.verdict();
    if (position.board.is_won()) result.limit = Limit::kNone;
    result.cards = static_cast<std::uint8_t>(solving.best().cards_up);
    result.nodes = budget.nodes();
    if (want_solution && result.cards > count(position.board.foundations)) {
        const LiteralGame game(position, rules);
        result.route = expand(game, solving.best());
        if (tidy_lines && solving.may_have_detours())
            result.route = tidy(game, std::move(result.route), result.cards);
        if (tidy_lines && result.verdict == Verdict::kWon) {
            result.route = shorten(position, rules, std::move(result.route), budget);
        }
        result.solution = game.write(result.route);
    }
    return result;
}

RelaxedVerdict Solver::solve_relaxed(const Position& position, Level level, int goal) const {
    require(level.ordered >= 0 && level.ordered <= kMaxTalon, "no such level");
    require(goal >= 1 && goal <= kPackSize, "no such goal");
    Setup setup(position, rules);
    setup.goal = goal;
    Budget budget(limits, [] { return false; });
    RelaxedVerdict verdict = RelaxedVerdict::kUnknown;
    within_limits([&] { verdict = search_of(setup, switches, budget)->run_relaxed(level); });
    return verdict;
}

Nodes Solver::perft(const Position& position, int depth) const {
    require(depth >= 0 && depth <= kPackSize, "no such depth");
    const Setup setup(position, rules);
    return with_variant<false, false>(rules, [&]<class V>(V) {
        const SetGame<V> game(setup, switches);
        StateOf<V> state = game.abstract(game.start());
        game.settle(state);
        return count_lines(game, state, depth);
    });
}

}  // namespace canfield
