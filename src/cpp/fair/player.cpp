#include "fair/player.h"

#include <algorithm>
#include <array>
#include <limits>

#include "fair/evaluation.h"

namespace canfield::fair {
namespace {

constexpr Horizon kHorizon{24, 150};
constexpr Nodes kNodesForTheEnd = 3000;

// Enough that games of one deal differ, which grading needs, at little cost in wins.
int noise_in(Situation situation) {
    const bool is_endless =
        situation == Situation::kEndless || situation == Situation::kEndlessFreeBase;
    return is_endless ? 1500 : 500;
}

// Whether the stock can be looked through, and then be turned to just where it is now.
bool may_look_first(const View& view) {
    return view.hides_stock() && view.redeals_left >= kRedealsToSpare &&
           view.waste_size % view.rules->draw == 0;
}

FaceDown only_guess(const View& view) {
    const std::array last{static_cast<std::uint8_t>(first_index(view.unseen))};
    return guess_of(view, std::span(last).first(view.unseen ? 1 : 0));
}

}  // namespace

Ending Player::play(View view, FaceDown face_down, std::uint64_t seed, Solution* record) {
    random_ = Random(seed);
    is_lost_ = false;
    while (!view.is_won() && !(*interrupted_)()) {
        Steps steps;
        if (!is_in_doubt(view) && !is_lost_) {
            const Result end = solve(view, only_guess(view), nodes_for_the_end(), record);
            if (end.verdict == Verdict::kWon && !record) return {kPackSize, 0};
            is_lost_ = end.verdict == Verdict::kLost;
            steps = steps_of(end.solution, view, only_guess(view));
        }
        if (steps.empty()) steps = decide(view);
        if (steps.empty()) break;
        for (const Step step : steps) {
            view.play(step, record);
            view.look(face_down);
        }
    }
    return {count(view.foundations), view.reserve_size};
}

Steps Player::decide(const View& view) {
    if (const Cards safe = view.safe_moves()) return {Step::of(first_index(safe), 0)};
    return may_look_first(view) ? Steps{kTurn} : choose(view);
}

Steps Player::choose(const View& view) {
    look_ahead(view, kHorizon);
    const std::span<const int> plans = planner_.plans();
    if (plans.empty()) return planner_.last_resort(is_lost_);
    if (plans.size() == 1) return planner_.steps_to(plans.front());
    const Situation situation = situation_of(view);
    int best = 0;
    int best_worth = std::numeric_limits<int>::min();
    for (const int plan : plans) {
        const int noise = random_.below(noise_in(situation));
        if (const int worth = outlook(planner_.view(plan), situation) + noise; worth > best_worth) {
            best = plan;
            best_worth = worth;
        }
    }
    return planner_.steps_to(best);
}

Nodes Player::nodes_for_the_end() const { return kNodesForTheEnd; }

void Player::look_ahead(const View& view, Horizon horizon) {
    planner_.search(view, horizon);
    nodes_ += planner_.size();
}

Result Player::solve(const View& view, const FaceDown& guess, Nodes most, bool want_line) {
    const Solver solver{*view.rules, {.max_nodes = most}, {}};
    Result result = solver.solve(view.with(guess), want_line, *interrupted_);
    nodes_ += result.nodes;
    return result;
}

FaceDown guess_of(const View& view, std::span<const std::uint8_t> order) {
    FaceDown guess;
    for (const int card : order) {
        (guess.reserve.size() + 1 < view.reserve_size ? guess.reserve : guess.stock).push(card);
    }
    return guess;
}

Steps steps_of(const Solution& line, View view, FaceDown guess) {
    const auto names = view.with(guess).names;
    Steps steps;
    const auto ends_with = [&](Step step) {
        steps.push_back(step);
        view.play(step);
        if (view.awaits_card() && is_in_doubt(view)) return true;
        view.look(guess);
        return false;
    };
    for (const MoveCode record : line) {
        // A step makes its own turns, unless they show new cards.
        for (int draws = record >> kDrawsShift; draws > 0 && view.hides_stock(); --draws) {
            if (ends_with(kTurn)) return steps;
        }
        const int code = record % (1 << kDrawsShift);
        if (code == kRedeal) continue;
        const auto card = std::ranges::find(names, code / kTargets) - names.begin();
        if (ends_with(Step::of(static_cast<int>(card), code % kTargets))) break;
    }
    return steps;
}

}  // namespace canfield::fair
