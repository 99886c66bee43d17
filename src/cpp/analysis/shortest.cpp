#include "analysis/shortest.h"

#include <cstddef>
#include <optional>
#include <utility>

#include "analysis/ida_star.h"
#include "literal/beam.h"
#include "literal/tidy.h"

namespace canfield {
namespace {

constexpr std::size_t kFirstWidth = 8;
constexpr std::size_t kLastWidth = 1 << 15;
constexpr Nodes kMajorShare = 4;  // of nodes, for each that the other search gets

// The best line and the best bound so far, which are still there if a limit ends the search.
class AnytimeSearch {
public:
    AnytimeSearch(const ShortGame& game, const Route& route)
        : game_(&game),
          cards_left_(kPackSize - count(game.start().foundations)),
          least_detours_(game.estimate(game.start())),
          route_(game.with_turns(route)) {}

    [[nodiscard]] Route route() const { return ShortGame::without_turns(route_); }
    [[nodiscard]] int lower_bound() const { return cards_left_ + least_detours_; }

    void close(Budget& budget, const auto& report) {
        IdaStar search(*game_, budget);
        std::size_t width = kFirstWidth;
        Nodes beam_nodes = 0;
        int gap = 0;
        while (least_detours_ < detours() && least_detours_ < IdaStar::kMany) {
            if (const int now = detours() - least_detours_; std::exchange(gap, now) != now)
                report();
            const Nodes before = budget.nodes();
            // A proof that counts turns is out of reach but in endings, so the beams get most
            // nodes.
            const Nodes proof_nodes = before - beam_nodes;
            const bool beam_is_due = game_->counts_turns()
                                         ? beam_nodes <= kMajorShare * proof_nodes
                                         : kMajorShare * beam_nodes <= proof_nodes;
            if (game_->switches().beam && width <= kLastWidth && beam_is_due) {
                if (auto route = beam_search(*game_, route_, width, budget)) {
                    take_tidied(ShortGame::without_turns(std::move(*route)));
                }
                width *= 4;
                beam_nodes += budget.nodes() - before;
            } else if (const int needed = search.run(least_detours_); needed > least_detours_) {
                least_detours_ = needed;
            } else {
                route_ = search.route();
            }
        }
    }

private:
    // With a card move fewer, a line may need more turns.
    void take_tidied(const Route& route) {
        route_ = game_->with_turns(route);
        Route tidied = game_->with_turns(tidy(*game_, route, kPackSize));
        if (tidied.size() <= route_.size()) route_ = std::move(tidied);
    }

    [[nodiscard]] int detours() const { return static_cast<int>(route_.size()) - cards_left_; }

    const ShortGame* game_;
    int cards_left_;
    int least_detours_;
    Route route_;
};

}  // namespace

Shortest shortest(const Solver& solver, const Position& position, bool counts_turns,
                  const Interrupted& interrupted,
                  const std::function<void(const Shortest&)>& report) {
    SharedLimits limits(solver.limits);
    const Result first = solver.solve(position, true, interrupted);
    limits.spend(first.nodes);

    const ShortGame game(position, solver.rules, solver.switches, counts_turns);
    AnytimeSearch anytime(game, first.route);
    Budget budget(limits.left(), interrupted);
    const auto best = [&]() -> Shortest {
        return {first.verdict, first.nodes + budget.nodes(), anytime.lower_bound(),
                game.write(anytime.route())};
    };
    if (first.verdict == Verdict::kWon) {
        within_limits([&] { anytime.close(budget, [&] { report(best()); }); });
    }
    return best();
}

}  // namespace canfield
