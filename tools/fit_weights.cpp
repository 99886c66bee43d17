// Fits the weights of the fair players' evaluation, and prints them as src/cpp/fair/weights.h.
//
//   fit_weights [ROUNDS [DEALS]]
//
// The method is natural policy gradient, from weights of zero. A learner plays as the quick player
// does, but draws each plan from a softmax of the evaluation. It plays every deal several times,
// and a game's advantage is its reward less the mean of those games. Each round regresses the
// advantages on the games' gradients, which gives the natural gradient, and steps along it.
//
// At the end, the quick player plays other deals with these weights and with those that are built
// in, and both results go to standard error. It is repeatable, with one maths library.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <future>
#include <numeric>
#include <string>
#include <vector>

#include "dealing/schemes.h"
#include "fair/player.h"

namespace {

using namespace canfield;
using namespace canfield::fair;

constexpr std::size_t kFeatures = std::tuple_size_v<Features>;
constexpr std::size_t kSize = std::tuple_size_v<Weights> * kFeatures;
constexpr std::uint64_t kFirstTrainingSeed = 1'000'000;
constexpr std::uint64_t kFirstTestSeed = 200'000;
constexpr int kTestDeals = 50'000;
constexpr int kGamesADeal = 4;
constexpr double kFirstStep = 0.8;  // the spread of the change that it makes to a game's log-chance
constexpr double kDecay = 0.12;  // keeps the weights, and so the learner's curiosity, within bounds

using Vector = std::array<double, kSize>;  // the weights of each situation in turn

struct Trial {
    const char* name;
    Rules rules;
};

// Between them, these lead to every situation.
constexpr Trial kTrials[]{
    {"demon", checked_rules(3, {}, "any", false, "foundation-only", "any")},
    {"canfield", checked_rules(3, {}, "any", true, "free", "any")},
    {"rainfall", checked_rules(1, 3, "top-or-whole", false, "free", "any")},
    {"casino", checked_rules(1, 1, "top-or-whole", false, "free", "any")},
};

bool never() { return false; }

Ending play(Player& player, const Rules& rules, std::uint64_t deal, std::uint64_t seed) {
    const Position position = read_row(row_of_deal(canfield_pack(deal)), 0, rules);
    const Cards unseen = unseen_in(position);
    return player.play(View(position, rules, unseen), FaceDown(position, unseen), seed);
}

// Wins are what counts, but under some rules they are too rare to learn from.
double reward(Ending ending) {
    return (ending.is_won() ? 1.0 : 0.0) + 0.02 * ending.cards_up - 0.04 * ending.reserve_size;
}

class Learner final : public Player {
public:
    Learner(const Interrupted& interrupted, const Vector& weights)
        : Player(interrupted), learnt_(&weights) {}

    Vector gradient{};  // of the log of the chance of the choices so far

protected:
    int pick(std::span<const int> plans, Situation situation) override {
        const std::size_t first = kFeatures * static_cast<std::size_t>(situation);
        std::vector<Features> features;
        std::vector<double> chances;
        for (const int plan : plans) {
            const Features& counts = features.emplace_back(features_of(planner_.view(plan)));
            chances.push_back(
                std::inner_product(counts.begin(), counts.end(), &(*learnt_)[first], 0.0));
        }
        const double best = std::ranges::max(chances);
        double total = 0;
        for (double& chance : chances) total += chance = std::exp(chance - best);

        double left = total * std::ldexp(static_cast<double>(random_.next()), -64);
        std::size_t chosen = 0;
        while (chosen + 1 < plans.size() && (left -= chances[chosen]) > 0) ++chosen;
        for (std::size_t plan = 0; plan < plans.size(); ++plan) {
            const double surprise = (plan == chosen ? 1 : 0) - chances[plan] / total;
            for (std::size_t i = 0; i < kFeatures; ++i)
                gradient[first + i] += surprise * features[plan][i];
        }
        return plans[chosen];
    }

private:
    const Vector* learnt_;
};

// The normal equations for regressing advantages on gradients.
struct Regression {
    void add(const Vector& gradient, double advantage) {
        for (std::size_t row = 0; row < kSize; ++row) {
            if (gradient[row] == 0) continue;
            for (std::size_t i = 0; i < kSize; ++i) fisher[row][i] += gradient[row] * gradient[i];
            target[row] += gradient[row] * advantage;
        }
        ++games;
    }

    void add(const Regression& other) {
        for (std::size_t row = 0; row < kSize; ++row) {
            for (std::size_t i = 0; i < kSize; ++i) fisher[row][i] += other.fisher[row][i];
            target[row] += other.target[row];
        }
        games += other.games;
    }

    // By Gaussian elimination. A ridge holds still the features that seldom or never vary.
    [[nodiscard]] Vector solution() const {
        std::vector<Vector> matrix = fisher;
        Vector found = target;
        for (std::size_t row = 0; row < kSize; ++row)
            matrix[row][row] += 1e-3 * (games + matrix[row][row]);
        for (std::size_t pivot = 0; pivot < kSize; ++pivot) {
            for (std::size_t row = 0; row < kSize; ++row) {
                if (row == pivot) continue;
                const double factor = matrix[row][pivot] / matrix[pivot][pivot];
                for (std::size_t i = 0; i < kSize; ++i) matrix[row][i] -= factor * matrix[pivot][i];
                found[row] -= factor * found[pivot];
            }
        }
        for (std::size_t row = 0; row < kSize; ++row) found[row] /= matrix[row][row];
        return found;
    }

    std::vector<Vector> fisher{kSize, Vector{}};
    Vector target{};
    int games = 0;
};

Regression experience(const Vector& weights, const Rules& rules, std::uint64_t first, int deals) {
    const Interrupted interrupted = never;
    Learner learner(interrupted, weights);
    Regression regression;
    for (std::uint64_t deal = first; deal < first + deals; ++deal) {
        std::array<Vector, kGamesADeal> gradients{};
        std::array<double, kGamesADeal> rewards{};
        for (int game = 0; game < kGamesADeal; ++game) {
            rewards[game] = reward(play(learner, rules, deal, ~(deal * kGamesADeal + game)));
            gradients[game] = std::exchange(learner.gradient, {});
        }
        const double mean = std::accumulate(rewards.begin(), rewards.end(), 0.0) / kGamesADeal;
        for (int game = 0; game < kGamesADeal; ++game)
            regression.add(gradients[game], rewards[game] - mean);
    }
    return regression;
}

Vector fit(int rounds, int deals) {
    Vector weights{};
    for (int round = 0; round < rounds; ++round) {
        const std::uint64_t first = kFirstTrainingSeed + std::uint64_t{1} * round * deals;
        std::vector<std::future<Regression>> parts;
        for (const Trial& trial : kTrials) {
            parts.push_back(
                std::async(std::launch::async, experience, weights, trial.rules, first, deals));
        }
        Regression all;
        for (auto& part : parts) all.add(part.get());

        // Each situation takes a step of its own, which shrinks so that the noise averages out.
        const Vector direction = all.solution();
        const double step = kFirstStep * (1 - static_cast<double>(round) / rounds);
        for (std::size_t from = 0; from < kSize; from += kFeatures) {
            double variance = 1e-12;
            for (std::size_t row = from; row < from + kFeatures; ++row) {
                variance += direction[row] *
                            std::inner_product(&direction[from], &direction[from] + kFeatures,
                                               &all.fisher[row][from], 0.0) /
                            deals / kGamesADeal;
            }
            for (std::size_t i = from; i < from + kFeatures; ++i) {
                weights[i] += step * (direction[i] / std::sqrt(variance) - kDecay * weights[i]);
            }
        }
    }
    return weights;
}

// The unit sets how much the quick player's noise counts. A larger one wins a little more, but
// makes the games of one deal more alike, and grading needs them to differ.
Weights in_units(const Vector& fitted) {
    constexpr double kUnit = 100;
    Weights weights{};
    for (std::size_t i = 0; i < kSize; ++i) {
        weights[i / kFeatures][i % kFeatures] = static_cast<int>(std::lround(kUnit * fitted[i]));
    }
    return weights;
}

void print(const Weights& weights) {
    std::printf(
        "// For each situation, the weight of each feature. `make fit-weights` writes a file like "
        "this one.\n"
        "#pragma once\n\n#include <array>\n\nnamespace canfield::fair {\n\n"
        "using Weights = std::array<std::array<int, %zu>, %zu>;\n\nconstexpr Weights kWeights{{\n",
        kFeatures, weights.size());
    for (const Features& row : weights) {
        for (std::size_t i = 0; i < kFeatures; ++i) std::printf("%s%d", i ? ", " : "    {", row[i]);
        std::printf("},\n");
    }
    std::printf("}};\n\n}  // namespace canfield::fair\n");
}

std::string outcome(const Weights& weights, const Rules& rules, int deals) {
    const Interrupted interrupted = never;
    Player player(interrupted, weights);
    double wins = 0;
    double cards = 0;
    for (int deal = 0; deal < deals; ++deal) {
        const Ending ending = play(player, rules, kFirstTestSeed + deal, 0);
        wins += ending.is_won() ? 1 : 0;
        cards += ending.cards_up;
    }
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%5.2f%% won, %5.2f cards", 100 * wins / deals,
                  cards / deals);
    return text.data();
}

}  // namespace

int main(int count, char** arguments) {
    try {
        const int rounds = count > 1 ? std::stoi(arguments[1]) : 40;
        const int deals = count > 2 ? std::stoi(arguments[2]) : 5000;
        require(count <= 3 && rounds > 0 && deals > 0, "bad arguments");
        const Weights fitted = in_units(fit(rounds, deals));
        print(fitted);
        const int test_deals = std::min(kTestDeals, 10 * deals);
        for (const auto& [name, rules] : kTrials) {
            auto ours = std::async(std::launch::async, outcome, fitted, rules, test_deals);
            const std::string theirs = outcome(kWeights, rules, test_deals);
            std::fprintf(stderr, "%-8s  fitted: %s  built in: %s\n", name, ours.get().c_str(),
                         theirs.c_str());
        }
    } catch (const std::exception&) {
        std::fprintf(stderr, "usage: fit_weights [ROUNDS [DEALS]], both positive\n");
        return 2;
    }
}
