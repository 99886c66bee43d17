// Drives the core without Python, for `make sanitize`: every variant, on threads, under tight
// limits, with techniques off, cancelled midway, and fed damaged rows.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <optional>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

#include "analysis/hint.h"
#include "analysis/obstacle.h"
#include "analysis/shortest.h"
#include "dealing/deals.h"
#include "dealing/schemes.h"
#include "dealing/twister.h"
#include "fair/fair_play.h"
#include "literal/notation.h"
#include "proof/certificate.h"
#include "search/trial.h"
#include "support/block.h"
#include "support/pool.h"

namespace {

using namespace canfield;
using Bytes = std::vector<std::uint8_t>;

void expect(bool condition, const char* claim) {
    if (!condition) throw std::logic_error(claim);
}

Bytes random_deals(int count, std::mt19937& random) {
    Bytes rows;
    for (int deal = 0; deal < count; ++deal) {
        const auto row = row_of_deal(canfield_pack(random()));
        rows.insert(rows.end(), row.begin(), row.end());
    }
    return rows;
}

Result solve_alone(const Solver& solver, const std::uint8_t* row) {
    return solver.solve(read_row({row, kRowSize}, 0, solver.rules), true, [] { return false; });
}

int check_threads_agree(const Solver& solver, std::mt19937& random) {
    constexpr int kBlocks = 3;
    constexpr int kDeals = 20;
    const auto solve = [&](const Deals& deals, std::size_t index, const Interrupted& stop) {
        return solver.solve(deals.position(index, solver.rules), true, stop);
    };
    Pool<Deals, Result> pool({solve, solve, solve, solve});
    for (int tag = 0; tag < kBlocks; ++tag)
        pool.submit(tag, {"rows", random_deals(kDeals, random)});
    for (int taken = 0; taken < kBlocks;) {
        expect(pool.done() <= std::size_t{kBlocks} * kDeals, "progress stays within the total");
        const auto [indices, early] = pool.peek(taken);
        expect(indices.size() == early.size(), "each early outcome has its index");
        const auto block = pool.take(0.01);
        if (!block) continue;
        ++taken;
        for (std::size_t index = 0; index < kDeals; ++index) {
            const Result alone = solve_alone(solver, block->items.row(index).data());
            const Result& pooled = block->outcomes[index];
            expect(alone.verdict == pooled.verdict && alone.nodes == pooled.nodes &&
                       alone.solution == pooled.solution && alone.cards == pooled.cards,
                   "threads change no result");
        }
    }
    // Left unfinished, so that the pool closes in the middle of its work.
    pool.submit(kBlocks, {"rows", random_deals(1000, random)});
    pool.take(0.002);
    return kBlocks * kDeals;
}

// Each search takes memory in steps, up to all that one may have.
void check_searches_take_turns() {
    constexpr std::size_t kStep = 8 << 20;
    constexpr std::size_t kSteps = 6;
    MemoryAccount account;
    account.set_free_memory(8 * kStep, 4);
    std::atomic<std::size_t> in_use = 0;
    const auto search = [&](const Bytes&, std::size_t, const Interrupted& stop) {
        Budget budget({.account = &account}, stop);
        for (std::size_t step = 0; step < kSteps; ++step) {
            budget.take(kStep);
            expect(++in_use <= kSteps + 1, "the searches together stay within the memory");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        in_use -= kSteps;
        return within_limits([&] { budget.take(kStep); });
    };
    Pool<Bytes, Limit> pool({search, search, search, search});
    pool.submit(0, Bytes(20));
    auto block = pool.take(0.01);
    while (!block) block = pool.take(0.01);
    expect(block->outcomes == std::vector(20, Limit::kStarved), "each is given as much");
}

bool holds_only(std::uint8_t value, std::span<const std::uint8_t> bytes) {
    return bytes.empty() || (bytes.front() == value &&
                             std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

// Through sizes on both sides of the one from which a block is mapped by itself.
void check_blocks() {
    const auto grow = [](const Bytes&, std::size_t, const Interrupted&) {
        Block kept;
        Block zeroed;
        std::size_t filled = 0;
        for (const std::size_t bytes : {1000, (2 << 20) - 1, 2 << 20, (2 << 20) + 1, 5 << 20}) {
            kept.extend(bytes);
            zeroed.fill_with_zeros(bytes);
            auto* const ones = static_cast<std::uint8_t*>(kept.data());
            auto* const zeros = static_cast<std::uint8_t*>(zeroed.data());
            if (!holds_only(1, {ones, filled}) || !holds_only(0, {zeros, bytes})) return 0;
            std::memset(ones, 1, filled = bytes);
            std::memset(zeros, 2, bytes);
        }
        Block::free_spares();
        return 1;
    };
    Pool<Bytes, int> pool({grow, grow, grow, grow});
    pool.submit(0, Bytes(12));
    auto block = pool.take(0.01);
    while (!block) block = pool.take(0.01);
    expect(block->outcomes == std::vector(12, 1), "blocks keep their bytes, or are zeroed");
}

int check_damaged_rows(const Solver& solver, std::mt19937& random) {
    constexpr int kRows = 500;
    int refused = 0;
    for (int attempt = 0; attempt < kRows; ++attempt) {
        Bytes row = random_deals(1, random);
        row[random() % (attempt % 2 ? kRowHeader : kRowSize)] = random() % (attempt % 3 ? 16 : 256);
        try {
            solve_alone(solver, row.data());
        } catch (const std::invalid_argument&) {
            ++refused;
        }
    }
    expect(refused > kRows / 2, "damaged rows are refused");
    return kRows;
}

int check_analyses(const Solver& solver, std::mt19937& random) {
    constexpr int kDeals = 4;
    const auto never = [] { return false; };
    for (int deal = 0; deal < kDeals; ++deal) {
        const Bytes row = random_deals(1, random);
        const Position position = read_row(row, 0, solver.rules);
        const Shortest found =
            shortest(solver, position, random() % 2 == 0, never, [](const Shortest&) {});
        const Hint hint = find_hint(solver, position, never);
        const std::optional<Obstacle> in_the_way = obstacle(solver, position, never);
        expect(std::max(found.nodes, hint.nodes) <= solver.limits.max_nodes, "limits are shared");
        if (found.verdict != Verdict::kWon) continue;
        expect(hint.verdict != Verdict::kLost, "a win is not hinted as lost");
        expect(!in_the_way || in_the_way->never_up.empty(), "nothing is in the way of a win");
        expect(std::cmp_less_equal(found.lower_bound, count_moves(found.solution)),
               "no line beats the bound");
    }
    return kDeals;
}

int check_fair_play(const Rules& rules, std::mt19937& random) {
    constexpr int kDeals = 2;
    const Bytes rows = random_deals(kDeals, random);
    const auto check = [&](const auto& play) {
        const auto alone = play(read_row({rows.data(), kRowSize}, 0, rules), [] { return false; });
        const auto work = [&](const Deals& deals, std::size_t index, const Interrupted& stop) {
            return play(deals.position(index, rules), stop);
        };
        Pool<Deals, std::remove_const_t<decltype(alone)>> pool({work, work});
        pool.submit(0, {"rows", rows});
        auto block = pool.take(0.01);
        while (!block) block = pool.take(0.01);
        expect(alone == block->outcomes.front(), "threads change no game");
    };
    const FairPlay player{rules, random() % 8 == 0, 1};
    check([&](const Position& position, const Interrupted& stop) {
        return Grader{rules, 5}.wins(position, stop);
    });
    check([&](const Position& position, const Interrupted& stop) {
        const Result game = player.solve(position, true, stop);
        return std::pair(game.solution, game.nodes);
    });
    return kDeals;
}

// Each text ends where its memory does, so that reading too far is caught.
void check_texts_cut_short() {
    constexpr std::string_view kText = "8H-F draw redeal\nKS-4";
    for (std::size_t size = 0; size <= kText.size(); ++size) {
        const std::vector<char> text(kText.begin(), kText.begin() + size);
        const auto is_gap = [&](std::size_t place) { return kText[place] <= ' '; };
        const bool is_whole = size % kText.size() == 0 || is_gap(size) || is_gap(size - 1);
        Solution moves;
        expect(read_moves({text.data(), size}, moves) == is_whole, "only whole moves are read");
    }
    constexpr std::string_view kList = R"("redeal", "8H-F")";
    for (std::size_t size = 0; size <= kList.size(); ++size) {
        const std::vector<char> text(kList.begin(), kList.begin() + size);
        const bool is_whole = size == kList.find(',') || size == kList.size();
        Solution moves;
        expect(read_listed_moves({text.data(), size}, moves) == is_whole, "a list must be whole");
    }
    const Solution line{kRedeal | 2 << kDrawsShift, 0};
    expect(write_moves(line, ", ") == "draw, draw, redeal, AC-F", "every move is written");
}

void check_the_twister(std::mt19937& random) {
    const auto seed = static_cast<std::uint32_t>(random());
    std::mt19937 standard(seed);
    Twister ours(seed);
    for (int word = 0; word < 2000; ++word) expect(ours.next() == standard(), "the words agree");
}

int check_certificates(const Solver& solver, std::mt19937& random) {
    constexpr int kDeals = 40;
    for (int deal = 0; deal < kDeals; ++deal) {
        const Bytes row = random_deals(1, random);
        const Certificate found = certify(read_row(row, 0, solver.rules), solver.rules,
                                          solver.limits, [] { return false; });
        const Verdict verdict = solve_alone(solver, row.data()).verdict;
        expect(found.verdict == verdict || found.verdict == Verdict::kUnknown ||
                   verdict == Verdict::kUnknown,
               "the two searches agree");
    }
    return kDeals;
}

// Each trial must find both verdicts in its own game, and pass on only the one that it proves.
void check_trial(const Rules& real, const Rules& tried, Caution caution, Verdict proved) {
    int passed_on = 0;
    int kept_back = 0;
    for (int seed = 0; seed < 40; ++seed) {
        const Setup setup(read_row(row_of_deal(canfield_pack(seed)), 0, real), real);
        Budget budget({.max_nodes = 5000}, [] { return false; });
        Trial trial(setup, tried, caution);
        Verdict verdict = Verdict::kUnknown;
        within_limits([&] {
            while (verdict == Verdict::kUnknown && !trial.is_over()) {
                verdict = trial.next_round({}, budget);
            }
        });
        expect(verdict == proved || verdict == Verdict::kUnknown, "a trial says what it proves");
        passed_on += verdict == proved;
        kept_back += trial.is_over();
    }
    expect(passed_on > 0 && kept_back > 0, "a trial meets both verdicts");
}

void check_trials() {
    constexpr Rules kHops{.take_back = true, .runs = Runs::kTopOrWhole};
    constexpr Rules kTwoPasses{.draw = 1, .runs = Runs::kTopOrWhole, .passes = 2};
    check_trial(kHops, kHops, Caution::kCautious, Verdict::kWon);
    check_trial(kTwoPasses, kTwoPasses, Caution::kHasty, Verdict::kWon);
    check_trial(kHops, {.runs = Runs::kTopOrWhole}, Caution::kNone, Verdict::kWon);
    check_trial(kHops, {.take_back = true}, Caution::kNone, Verdict::kLost);
}

constexpr bool proves_nothing(const Rules& tried, const Rules& real) {
    return !carries_over(Verdict::kWon, tried, real) && !carries_over(Verdict::kLost, tried, real);
}

static_assert(proves_nothing({.take_back = true, .spaces_from_waste = true}, {}));
static_assert(proves_nothing({.draw = 1}, {}) && proves_nothing({.passes = 1}, {}));
static_assert(!carries_over(Verdict::kLost, {.runs = Runs::kWhole}, {}));
static_assert(!carries_over(Verdict::kLost, {.spaces_from_waste = true}, {}));

int run() {
    std::mt19937 random(1);
    check_texts_cut_short();
    check_searches_take_turns();
    check_blocks();
    check_trials();
    check_the_twister(random);
    int positions = 0;
    for (int combination = 0; combination < 12; ++combination) {
        const Rules rules{1 + combination / 4, (combination & 1) != 0, (combination & 2) != 0};
        const Limits roomy{200'000, 1000.0};
        const Switches plain{.safe_moves = false, .pointer_dominance = false, .on_demand = false};
        positions += check_threads_agree({rules, roomy, {}}, random);
        positions += check_threads_agree({rules, {5000, {}}, plain}, random);
        positions += check_threads_agree({rules, {kUnlimited, {}, 100'000}, {}}, random);
        positions += check_damaged_rows({rules, {1000, {}}, {}}, random);
        positions += check_certificates({rules, {3000, {}}, {}}, random);
    }
    // A fifth of all the rules, with best scores.
    for (int combination = 0; combination < 216; combination += 5) {
        const Rules rules{1 + combination % 3,
                          combination / 3 % 2 != 0,
                          combination / 6 % 2 != 0,
                          static_cast<Runs>(combination / 12 % 3),
                          combination / 36 % 2 != 0,
                          combination < 72 ? std::nullopt : std::optional(combination / 72)};
        positions += check_threads_agree({rules, {5000, {}}, {}, true}, random);
        positions += check_analyses({rules, {10'000, {}}, {}}, random);
        positions += check_analyses({rules, {10'000, {}, 200'000}, {}}, random);
        positions += check_damaged_rows({rules, {200, {}}, {}}, random);
        positions += check_fair_play(rules, random);
        positions += check_certificates({rules, {1000, {}}, {}}, random);
    }
    return positions;
}

}  // namespace

int main() {
    try {
        std::printf("%d positions ran clean\n", run());
    } catch (const std::exception& error) {
        std::printf("failed: %s\n", error.what());
        return 1;
    }
}
