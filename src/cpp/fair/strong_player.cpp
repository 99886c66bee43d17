#include "fair/strong_player.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <tuple>
#include <utility>

namespace canfield::fair {
namespace {

constexpr Horizon kStrongHorizon{200, 3000};
constexpr std::size_t kBestLooking = 6;
constexpr std::size_t kMostPlans = 14;

constexpr int kGuessesToSolve = 32;
constexpr Nodes kNodesForAGuess = 4000;
constexpr int kWorthOfEveryGuess = 20'000;  // in the units of `evaluate`, which mostly breaks ties

constexpr int kGuessesToPlay = 12;  // in each round

int worth_of(Ending ending) {
    return (ending.is_won() ? 200 : 0) + 4 * ending.cards_up - 8 * ending.reserve_size;
}

}  // namespace

Route StrongPlayer::choose(const View& view) {
    if (!is_in_doubt(view)) return Player::choose(view);
    Plans plans = best_looking_plans(view);
    // A solver that knew the stock's order would be no guide to a game that hangs on it.
    if (view.hides_stock() && !plans.empty()) return best_by_playing(view, std::move(plans));
    const Route steps = best_by_solving(view, std::move(plans));
    return steps.empty() ? planner_.last_resort(true) : steps;
}

StrongPlayer::Plans StrongPlayer::best_looking_plans(const View& view) {
    look_ahead(view, kStrongHorizon);
    std::vector<std::pair<int, int>> ranked;
    for (const int place : planner_.plans()) {
        ranked.emplace_back(-evaluate(planner_.view(place), situation_of(view)), place);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), kBestLooking));
    Plans plans;
    for (const auto& [cost, place] : ranked) add_plan(plans, view, planner_.steps_to(place));
    return plans;
}

void StrongPlayer::add_plan(Plans& plans, const View& view, Route steps) {
    View end = view;
    for (const Step step : steps) end.make(step);
    const auto key = [](const View& each) {
        return std::tie(each.foundations, each.columns, each.waste_size, each.redeals_left);
    };
    if (std::ranges::none_of(plans, [&](const Plan& plan) { return key(plan.end) == key(end); })) {
        plans.push_back({std::move(steps), end, evaluate(end, situation_of(view))});
    }
}

StrongPlayer::Guesses StrongPlayer::make_guesses(const View& view, int wanted) {
    constexpr int kFewEnoughForEveryOrder = 4;
    std::vector<std::uint8_t> order;
    for (Cards rest = view.in_doubt(); rest; rest &= rest - 1) {
        order.push_back(static_cast<std::uint8_t>(first_index(rest)));
    }
    const auto size = static_cast<int>(order.size());
    Guesses guesses;
    if (size <= kFewEnoughForEveryOrder) {
        for (bool is_new = true; is_new; is_new = std::ranges::next_permutation(order).found) {
            guesses.push_back(guess_of(view, order));
        }
        return guesses;
    }
    // Each shuffle is used in all its rotations, so that every card comes next about as often.
    for (int guess = 0; guess < wanted; ++guess) {
        for (int last = size - 1; last > 0 && guess % size == 0; --last) {
            std::swap(order[last], order[random_.below(last + 1)]);
        }
        // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 fails on it
        std::rotate(order.begin(), order.begin() + 1, order.end());
        guesses.push_back(guess_of(view, order));
    }
    return guesses;
}

bool StrongPlayer::stays_winnable(const Plan& plan, const FaceDown& guess) {
    return solve(plan.end, guess, kNodesForAGuess, false).verdict == Verdict::kWon;
}

Route StrongPlayer::best_by_solving(const View& view, Plans plans) {
    // Step 1. Try the favourite on every guess. Where it throws a win away, the start of the
    // winning line becomes a plan too.
    const std::size_t favourites = plans.empty() ? 0 : 1;
    Guesses kept;
    Guesses winnable;
    for (const FaceDown& guess : make_guesses(view, kGuessesToSolve)) {
        if (favourites && stays_winnable(plans.front(), guess)) {
            kept.push_back(guess);
            continue;
        }
        const bool has_room = plans.size() < kMostPlans;
        const Result result = solve(view, guess, kNodesForAGuess, has_room);
        if (result.verdict != Verdict::kWon) continue;
        winnable.push_back(guess);
        if (has_room) add_plan(plans, view, steps_of(result.route, view, guess));
    }
    if (plans.empty()) return {};

    // Step 2. Try each other plan for as long as it could still do better, first on the guesses
    // that the favourite lost.
    const auto missed = static_cast<int>(winnable.size());
    winnable.insert(winnable.end(), kept.begin(), kept.end());
    const int price = kWorthOfEveryGuess / std::max(1, static_cast<int>(winnable.size()));
    std::size_t best = 0;
    int best_worth = favourites ? plans[0].worth - price * missed : std::numeric_limits<int>::min();
    for (std::size_t index = favourites; index < plans.size(); ++index) {
        int worth = plans[index].worth;
        for (const FaceDown& guess : winnable) {
            if (worth > best_worth && !stays_winnable(plans[index], guess)) worth -= price;
        }
        if (worth > best_worth) {
            best = index;
            best_worth = worth;
        }
    }
    return plans[best].steps;
}

// The quick player plays each plan out on the same guesses, and the worse half is dropped.
Route StrongPlayer::best_by_playing(const View& view, Plans plans) {
    Player quick(*interrupted_);
    while (plans.size() > 1) {
        for (const FaceDown& guess : make_guesses(view, kGuessesToPlay)) {
            const std::uint64_t seed = random_.next();
            for (Plan& plan : plans) {
                View start = plan.end;
                FaceDown rest = guess;
                start.look(rest);
                plan.worth += worth_of(quick.play(start, rest, seed));
            }
        }
        // Ties are broken in full, so that every standard library sorts alike.
        std::ranges::sort(plans, [](const Plan& one, const Plan& other) {
            return std::tie(other.worth, one.steps) < std::tie(one.worth, other.steps);
        });
        plans.erase(plans.begin() + (std::ssize(plans) + 1) / 2, plans.end());
    }
    nodes_ += quick.nodes();
    return plans.front().steps;
}

}  // namespace canfield::fair
