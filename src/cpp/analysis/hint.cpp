#include "analysis/hint.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "literal/board_set.h"
#include "literal/literal_game.h"
#include "rules/comparison.h"

namespace canfield {
namespace {

constexpr Nodes kFirstCap = 50'000;
constexpr int kLastCappedRound = 16;

// Asks the solver about the boards of one deal, within the limits that they all share.
class Oracle {
public:
    Oracle(const Solver& solver, const Interrupted& interrupted)
        : solver_(solver), limits_(solver.limits), interrupted_(&interrupted) {
        // Whoever asks about the real rules has tried them without take-backs already.
        solver_.switches.take_backs_last = false;
    }

    [[nodiscard]] Nodes nodes() const { return limits_.nodes(); }

    // For a board that the caller visits and keeps.
    void count_node() {
        constexpr std::size_t kBytesPerBoard = 1024;  // with the boards and answers that it adds
        const Limits left = limits_.left();
        bytes_ += kBytesPerBoard;
        if (left.max_nodes == 0) throw LimitReached(Limit::kNodes);
        if (bytes_ > left.memory) throw LimitReached(Limit::kMemory);
        if ((*interrupted_)()) throw LimitReached(Limit::kTime);
        limits_.spend(1);
    }

    // The verdict is unknown if it takes more than `cap` nodes. Throws at any other limit.
    Result solve(const Position& position, bool take_back, Nodes cap, bool want_solution) {
        Solver solver = solver_;
        solver.rules.take_back = take_back;
        solver.limits = limits_.left();
        solver.limits.max_nodes = std::min(solver.limits.max_nodes, cap);
        Result result = solver.solve(position, want_solution, *interrupted_);
        limits_.spend(result.nodes);
        if (result.verdict == Verdict::kUnknown && result.nodes < cap)
            throw LimitReached(result.limit);
        return result;
    }

private:
    Solver solver_;
    SharedLimits limits_;
    const Interrupted* interrupted_;
    std::size_t bytes_ = 0;
};

// Breadth-first through shuffles, the moves that make no progress, for a move that does.
class HintSearch {
public:
    // `rules` allow take-backs only if the position can't be won without.
    HintSearch(const Position& position, const Rules& rules, Oracle& oracle)
        : game_(position, rules), take_back_(rules.take_back), oracle_(&oracle) {}

    // Each round allows one more shuffle, and more nodes for each verdict. So a move that is hard
    // to decide holds up nothing while there is an easy one.
    void run(Hint& hint) {
        std::size_t visited = 0;
        for (int round = 0; !found_; ++round) {
            cap_ = round > kLastCappedRound ? kUnlimited : kFirstCap << 2 * round;
            for (const Candidate candidate : std::exchange(undecided_, {})) consider(candidate);
            for (const std::size_t end = boards_.size(); visited < end && !found_; ++visited) {
                visit(visited);
            }
        }
        Route route{found_->step};
        for (std::size_t index = found_->from; index != 0; index = boards_[index].way.from) {
            route.push_back(boards_[index].way.step);
        }
        std::ranges::reverse(route);
        hint.plan = game_.write(route);
        route.insert(route.end(), rest_.begin(), rest_.end());
        hint.line = game_.write(route);
    }

private:
    struct Candidate {
        std::size_t from = 0;  // an index into `boards_`
        Step step{};
    };

    struct Shuffled {
        Board board;
        Candidate way;
    };

    struct Answer {
        Verdict verdict = Verdict::kUnknown;
        Nodes cap = 0;
    };

    void visit(std::size_t index) {
        oracle_->count_node();
        const Board board = boards_[index].board;
        const Route steps = in_natural_order(board);
        for (const Step step : steps) {
            if (!enters_play(board, step) && !step.is_up()) continue;
            consider({index, step});
            // A failure is the time to ask whether the shuffles so far have lost the game.
            if (found_ || (index > 0 && is_lost(board))) return;
        }
        for (const Step step : steps) {
            if (enters_play(board, step) || (step.is_up() && !take_back_)) continue;
            const Board next = after(board, step);
            if (seen_.emplace(next).second) boards_.push_back({next, {index, step}});
        }
    }

    void consider(Candidate candidate) {
        if (found_) return;
        const Board& board = boards_[candidate.from].board;
        const Board next = after(board, candidate.step);
        if (candidate.from > 0 && next.talon != board.talon && turning_loses(next)) return;
        // A card that goes up stays up only if the rest needs no take-back.
        const bool take_back = take_back_ && enters_play(board, candidate.step);
        Answer& answer = answer_for(next, take_back);
        if (answer.verdict == Verdict::kWon ||
            (answer.verdict == Verdict::kUnknown && answer.cap < cap_)) {
            Result result = oracle_->solve(game_.position(next), take_back, cap_, true);
            answer = {result.verdict, cap_};
            rest_ = std::move(result.route);
        }
        if (answer.verdict == Verdict::kWon) found_ = candidate;
        if (answer.verdict == Verdict::kUnknown) undecided_.push_back(candidate);
    }

    // Turns commute with shuffles, so those that lose at the start lose after any shuffles too.
    bool turning_loses(const Board& after_playing) {
        Board turned = game_.start();
        turned.waste_size = after_playing.waste_size + 1;
        turned.redeals_left = after_playing.redeals_left;
        return is_lost(turned);
    }

    bool is_lost(const Board& board) {
        Answer& answer = answer_for(board, take_back_);
        if (answer.verdict == Verdict::kUnknown && answer.cap < cap_) {
            answer = {oracle_->solve(game_.position(board), take_back_, cap_, false).verdict, cap_};
        }
        return answer.verdict == Verdict::kLost;
    }

    Answer& answer_for(Board board, bool take_back) {
        // Where runs hop freely, the solver can't tell which twin a card lies on.
        if (!game_.rules().needs_links()) board.on_high = 0;
        return answers_[{BoardKey(board), board.waste_size, take_back}];
    }

    // Moves up come before other talon cards, unless turning to them uses up the passes.
    [[nodiscard]] Route in_natural_order(const Board& board) const {
        const bool turns_are_free = !game_.rules().passes;
        Route steps = game_.steps(board);
        std::ranges::sort(steps, {}, [&](Step step) {
            const bool from_talon = card_at(step.card) & board.talon;
            return std::tuple(turns_are_free && from_talon && !step.is_up(),
                              game_.turns(board, step).total(), !step.is_up(), from_talon,
                              step.card, step.column);
        });
        return steps;
    }

    static bool enters_play(const Board& board, Step step) {
        const Cards card = card_at(step.card);
        if (card & board.roots) return board.reserve_size > 0;
        return !(card & (board.in_columns() | board.foundations));
    }

    [[nodiscard]] Board after(Board board, Step step) const {
        game_.play(board, step);
        return board;
    }

    LiteralGame game_;
    bool take_back_;
    Oracle* oracle_;
    Nodes cap_ = 0;
    std::vector<Shuffled> boards_{{game_.start(), {}}};
    std::set<BoardKey> seen_{BoardKey(game_.start())};
    std::map<std::tuple<BoardKey, int, bool>, Answer> answers_;
    std::vector<Candidate> undecided_;
    std::optional<Candidate> found_;
    Route rest_;  // wins after the move that was found
};

}  // namespace

Hint find_hint(const Solver& solver, const Position& position, const Interrupted& interrupted) {
    Oracle oracle(solver, interrupted);
    Hint hint;
    hint.limit = within_limits([&] {
        Rules rules = solver.rules;
        rules.take_back = false;
        Result result = oracle.solve(position, false, kUnlimited, true);
        if (!carries_over(result.verdict, rules, solver.rules)) {
            rules = solver.rules;
            result = oracle.solve(position, rules.take_back, kUnlimited, true);
        }
        hint.verdict = result.verdict;
        hint.line = std::move(result.solution);
        if (!hint.line.empty()) HintSearch(position, rules, oracle).run(hint);
    });
    hint.nodes = oracle.nodes();
    return hint;
}

}  // namespace canfield
