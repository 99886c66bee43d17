#include "advice.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "board.h"
#include "shared_limits.h"

namespace canfield {
namespace {

constexpr Nodes kFirstCap = 50'000;
constexpr int kLastCappedRound = 16;

// Asks the solver about the boards of one deal, within the limits that they all share.
class Oracle {
public:
    Oracle(const Solver& solver, const std::function<bool()>& interrupted)
        : solver_(solver), limits_(solver.limits), interrupted_(&interrupted) {
        // Whoever asks about the real rules has tried them without take-backs already.
        solver_.switches.take_backs_last = false;
    }

    [[nodiscard]] Nodes nodes() const { return limits_.nodes(); }

    // The verdict is unknown if it takes more than `cap` nodes. Throws at any other limit.
    Result solve(const Position& position, bool take_back, Nodes cap) {
        Solver solver = solver_;
        solver.rules.take_back = take_back;
        solver.limits = limits_.left();
        solver.limits.max_nodes = std::min(solver.limits.max_nodes, cap);
        if ((*interrupted_)()) throw LimitReached();
        Result result = solver.solve(position, true, *interrupted_);
        limits_.spend(result.nodes);
        if (result.verdict == Verdict::kUnknown && result.nodes < cap) throw LimitReached();
        return result;
    }

private:
    Solver solver_;
    SharedLimits limits_;
    const std::function<bool()>* interrupted_;
};

class Planner {
public:
    // `rules` allow take-backs only if the position can't be won without.
    Planner(const Position& position, const Rules& rules, Oracle& oracle)
        : game_(position, rules), take_back_(rules.take_back), oracle_(&oracle) {}

    // Each round allows one more shuffle before the progress, and more nodes for each verdict. So a
    // move that is hard to decide holds up nothing while there is an easy one.
    void plan(Advice& advice) {
        for (int round = 0;; ++round) {
            cap_ = round > kLastCappedRound ? kUnlimited : kFirstCap << 2 * round;
            if (search(static_cast<std::size_t>(round), advice)) return;
        }
    }

private:
    struct Answer {
        Verdict verdict = Verdict::kUnknown;
        Nodes cap = 0;
    };

    // Breadth-first, through the moves that make no progress.
    bool search(std::size_t most_shuffles, Advice& advice) {
        std::vector<std::pair<Board, Route>> queue{{game_.start(), {}}};
        std::set<BoardKey> seen{BoardKey(game_.start())};
        for (std::size_t index = 0; index < queue.size(); ++index) {
            const auto [board, route] = queue[index];
            if (index > 0 && verdict(board, take_back_) == Verdict::kLost) continue;
            for (const Step step : in_natural_order(board)) {
                Board next = board;
                game_.play(next, step);
                Route longer = route;
                longer.push_back(step);
                // A card that goes up stays up only if the rest needs no take-back.
                const bool deals = next.undealt() < board.undealt();
                if ((deals || step.is_up()) && wins(next, take_back_ && deals, advice)) {
                    advice.plan = game_.write(longer);
                    return true;
                }
                const bool shuffles = !deals && (take_back_ || !step.is_up());
                if (shuffles && route.size() < most_shuffles && seen.emplace(next).second) {
                    queue.emplace_back(next, std::move(longer));
                }
            }
        }
        return false;
    }

    // The fewest turns first, then moves up, then those that shrink the reserve.
    [[nodiscard]] Route in_natural_order(const Board& board) const {
        Route steps = game_.steps(board);
        std::ranges::stable_sort(steps, {}, [&](Step step) {
            Board next = board;
            game_.play(next, step);
            return std::tuple(game_.turns(board, step), !step.is_up(), next.reserve_size);
        });
        return steps;
    }

    bool wins(const Board& board, bool take_back, Advice& advice) {
        Answer& answer = answer_for(board, take_back);
        if (answer.verdict == Verdict::kLost) return false;
        if (answer.verdict == Verdict::kUnknown && answer.cap == cap_) return false;
        Result result = oracle_->solve(game_.position(board), take_back, cap_);
        answer = {result.verdict, cap_};
        if (result.verdict == Verdict::kWon) advice.rest = std::move(result.solution);
        return result.verdict == Verdict::kWon;
    }

    Verdict verdict(const Board& board, bool take_back) {
        Answer& answer = answer_for(board, take_back);
        if (answer.verdict == Verdict::kUnknown && answer.cap < cap_) {
            answer = {oracle_->solve(game_.position(board), take_back, cap_).verdict, cap_};
        }
        return answer.verdict;
    }

    Answer& answer_for(Board board, bool take_back) {
        // Where runs hop freely, the solver can't tell which twin a card lies on.
        if (!game_.deal().rules.needs_links()) board.on_high = 0;
        return answers_[{BoardKey(board), board.waste_size, take_back}];
    }

    LiteralGame game_;
    bool take_back_;
    Oracle* oracle_;
    Nodes cap_ = 0;
    std::map<std::tuple<BoardKey, int, bool>, Answer> answers_;
};

}  // namespace

Advice advise(const Solver& solver, const Position& position,
              const std::function<bool()>& interrupted) {
    Oracle oracle(solver, interrupted);
    Advice advice;
    within_limits([&] {
        Rules rules = solver.rules;
        rules.take_back = false;
        Result result = oracle.solve(position, false, kUnlimited);
        if (result.verdict == Verdict::kLost && solver.rules.take_back) {
            rules.take_back = true;
            result = oracle.solve(position, true, kUnlimited);
        }
        advice.verdict = result.verdict;
        advice.rest = std::move(result.solution);
        if (!advice.rest.empty()) Planner(position, rules, oracle).plan(advice);
    });
    advice.nodes = oracle.nodes();
    return advice;
}

}  // namespace canfield
