#include "fair/player.h"

#include <array>
#include <limits>

namespace canfield::fair {
namespace {

constexpr Horizon kQuickHorizon{24, 150};

// Enough that games of one deal differ, which grading needs, at little cost in wins.
int noise_in(Situation situation) {
    const bool is_endless =
        situation == Situation::kEndless || situation == Situation::kEndlessFreeBase;
    return is_endless ? 1500 : 500;
}

// Whether the stock can be looked through, and then be turned to just where it is now.
bool may_look_first(const View& view) {
    return view.hides_stock() && view.redeals_left >= kRedealsToSpare &&
           is_as_after_redeal(view.rules->draw, view.waste_size);
}

FaceDown only_guess(const View& view) {
    const std::array last{static_cast<std::uint8_t>(first_index(view.in_doubt()))};
    return guess_of(view, std::span(last).first(view.in_doubt() ? 1 : 0));
}

}  // namespace

Ending Player::play(View view, FaceDown face_down, std::uint64_t seed, Route* record, Until until) {
    random_ = Random(seed);
    is_lost_ = end_was_too_hard_ = false;
    const Cards ends_the_play = only_if(until == Until::kANewCard, view.in_doubt());
    while (!view.is_won() && !(*interrupted_)()) {
        Route steps;
        if (!is_in_doubt(view) && !is_lost_) {
            const Result end = solve(view, only_guess(view), nodes_for_the_end(), record);
            if (end.verdict == Verdict::kWon && !record) return {kPackSize, 0};
            is_lost_ = end.verdict == Verdict::kLost;
            end_was_too_hard_ |= end.verdict == Verdict::kUnknown;
            steps = steps_of(end.route, view, only_guess(view));
        }
        if (steps.empty()) steps = decide(view);
        if (steps.empty()) break;
        for (const Step step : steps) {
            if (record) record->push_back(step);
            view.make(step);
            view.look(face_down);
            if (ends_the_play & ~view.unseen) return {count(view.foundations), view.reserve_size};
        }
    }
    return {count(view.foundations), view.reserve_size};
}

Route Player::decide(const View& view) {
    if (const Cards safe = view.safe_moves()) return {Step::of(first_index(safe), Step::kUp)};
    return may_look_first(view) ? Route{kTurn} : choose(view);
}

Route Player::choose(const View& view) {
    look_ahead(view, kQuickHorizon);
    const std::span<const int> plans = planner_.plans();
    if (plans.empty()) return planner_.last_resort(is_lost_);
    return planner_.steps_to(plans.size() == 1 ? plans.front() : pick(plans, situation_of(view)));
}

int Player::pick(std::span<const int> plans, Situation situation) {
    int best = 0;
    int best_worth = std::numeric_limits<int>::min();
    for (const int plan : plans) {
        const int noise = random_.below(noise_in(situation));
        if (const int worth = evaluate(planner_.view(plan), situation, *weights_) + noise;
            worth > best_worth) {
            best = plan;
            best_worth = worth;
        }
    }
    return best;
}

void Player::look_ahead(const View& view, Horizon horizon) {
    planner_.search(view, horizon);
    nodes_ += planner_.size();
}

Result Player::solve(const View& view, const FaceDown& guess, Nodes most, bool want_line) {
    const Solver solver{*view.rules, {most, {}, limits_.memory, limits_.account}, {}};
    Result result = solver.solve(view.with(guess), want_line, *interrupted_);
    nodes_ += result.nodes;
    lacked_memory_ |= result.limit == Limit::kMemory || result.limit == Limit::kStarved;
    return result;
}

FaceDown guess_of(const View& view, std::span<const std::uint8_t> order) {
    FaceDown guess;
    auto next = order.begin();
    const auto fill = [&](Pile FaceDown::* pile, int size) {
        for (int place = 0; place < size; ++place) {
            const int known =
                view.remembered ? (view.remembered->places.*pile)[place] : Remembered::kBlank;
            (guess.*pile).push(known == Remembered::kBlank ? *next++ : known);
        }
    };
    fill(&FaceDown::reserve, view.reserve_size - 1);
    fill(&FaceDown::stock, view.talon_size - view.seen.size());
    return guess;
}

Route steps_of(const Route& line, View view, FaceDown guess) {
    Route steps;
    const auto ends_with = [&](Step step) {
        view.make(steps.emplace_back(step));
        if (view.awaits_card() && is_in_doubt(view)) return true;
        view.look(guess);
        return false;
    };
    for (const Step step : line) {
        // A step makes its own turns, unless they show new cards.
        const Cards card = card_at(step.card) & (view.talon | view.unseen);
        while (card && card != view.waste_top() && view.hides_stock()) {
            if (ends_with(kTurn)) return steps;
        }
        if (ends_with(step)) break;
    }
    return steps;
}

}  // namespace canfield::fair
