// Calls the C library with sound and damaged input, for `make sanitize`. The arguments are the
// number of rounds and a seed.
#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "canfield.h"

namespace {

void expect(bool condition, const char* claim) {
    if (!condition) throw std::logic_error(claim);
}

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(' ', start), text.size());
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

bool are_same(const canfield_position& one, const canfield_position& other) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding
    return std::memcmp(&one, &other, sizeof one) == 0;
}

class Fuzzer {
public:
    explicit Fuzzer(unsigned seed) : random_(seed) {}
    Fuzzer(const Fuzzer&) = delete;
    Fuzzer& operator=(const Fuzzer&) = delete;
    ~Fuzzer() { canfield_free(solver_); }

    void round() {
        set_terms();
        canfield_position position{};
        const std::string scheme = maybe_damaged(one_of({"canfield", "solvitaire", "pysol"}));
        std::string seed = one_of({"", "", "", "#", "ms"}) + std::to_string(random_() >> below(32));
        if (below(10) == 0) seed.append(below(1100), '7');
        std::uint64_t found = 0;
        if (below(20) == 0) {
            went_well(canfield_winnable_deal(or_null(solver_), or_null(scheme.c_str()), below(3),
                                             or_null(&found), or_null(&position)));
        } else {
            went_well(canfield_deal(or_null(solver_), or_null(scheme.c_str()),
                                    or_null(maybe_damaged(seed).c_str()), or_null(&position)));
        }
        for (std::size_t moves = below(200); moves > 0 && play_a_move(position);) --moves;
        for (int attempt = 0; attempt < 20; ++attempt) {
            canfield_position other = position;
            for (std::size_t faults = below(3); faults > 0; --faults) damage(other);
            if (play_a_move(other) && below(10) == 0) search(other);
        }
    }

    std::array<int, CANFIELD_BUG> statuses{};
    std::array<int, 3> verdicts{};

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }

    std::string one_of(const std::vector<std::string>& texts) { return texts[below(texts.size())]; }

    template <class Value>
    Value* or_null(Value* pointer) {
        return below(500) == 0 ? nullptr : pointer;
    }

    std::string maybe_damaged(std::string text) {
        while (below(8) == 0) {
            const std::size_t place = below(text.size() + 1);
            const std::string noise = one_of({"", " ", ",", "=", "-", "10", "#", "99999999999",
                                              text, std::string(1, static_cast<char>(random_()))});
            text.replace(place, below(3), noise);
        }
        return text;
    }

    bool went_well(canfield_status status) {
        expect(status < CANFIELD_BUG, canfield_message(solver_));
        ++statuses.at(status);
        for (const char* each = canfield_message(solver_); *each; ++each) {
            expect(status != CANFIELD_OK, "a call that went well leaves no message");
            expect(*each >= ' ' && *each <= '~', "a message is plain text");
        }
        return status == CANFIELD_OK;
    }

    void set_terms() {
        const std::string rules =
            one_of({"canfield", "demon", "strict", "pysol", "rainfall", "casino", "classic"}) +
            " with " + one_of({"", "draw=1 ", "draw=2, "}) +
            one_of({"", "", "passes=2 ", "passes=1000000 ", "passes=None "}) +
            one_of({"", "", "take_back=True ", "runs=whole ", "spaces=waste", "base_cards=free"});
        went_well(canfield_set_rules(or_null(solver_), or_null(maybe_damaged(rules).c_str())));
        using Real = std::numeric_limits<double>;
        const std::array seconds{0.0, 0.0, 0.0, 1e-9, -1.0, Real::quiet_NaN(), Real::infinity()};
        const std::array<std::uint64_t, 5> bytes{0, 0, 1, 100'000, ~std::uint64_t{0}};
        went_well(canfield_set_limits(solver_, 1 + below(3000), 0, 1 << 20));
        went_well(canfield_set_limits(or_null(solver_), 1 + below(3000), seconds.at(below(7)),
                                      bytes.at(below(5))));
    }

    // False if the position is refused, or has no move.
    bool play_a_move(canfield_position& position) {
        const char* legal = nullptr;
        if (!went_well(canfield_legal_moves(or_null(solver_), or_null(&position), or_null(&legal))))
            return false;
        if (!*legal) return false;
        const std::string move = one_of(words_of(legal));
        const std::string other = {"A23456789TJQK"[below(13)], "CDHS"[below(4)], '-', 'F'};
        const std::string given = below(8) ? maybe_damaged(move) : move + " " + other;
        const canfield_position before = position;
        if (went_well(canfield_play(solver_, &position, given.c_str()))) {
            expect(canfield_legal_moves(solver_, &position, &legal) == CANFIELD_OK,
                   "a legal move leads to a sound position");
        } else {
            expect(given != move, "a legal move can be played");
            expect(*canfield_message(solver_), "a refusal has a message");
            expect(are_same(position, before), "a refusal changes nothing");
        }
        return true;
    }

    // Most faults of a byte are refused at once, so cards are also exchanged and moved.
    void damage(canfield_position& position) {
        const std::array piles{&position.foundations, &position.reserve,    &position.waste,
                               &position.stock,       &position.columns[0], &position.columns[1],
                               &position.columns[2],  &position.columns[3]};
        canfield_pile& one = *piles.at(below(piles.size()));
        canfield_pile& other = *piles.at(below(piles.size()));
        const auto card_in = [&](canfield_pile& pile) {
            return &pile[3 * below(strnlen(pile, sizeof pile - 3) / 3 + 1)];
        };
        const std::size_t kind = below(8);
        if (kind == 0) {
            reinterpret_cast<char*>(&position)[below(sizeof position)] =
                static_cast<char>(random_());
        } else if (kind == 1) {
            std::memset(one, below(2) ? 'A' : ' ', sizeof one);
        } else if (kind == 2) {
            position.base[0] = below(2) ? '\0' : "A23456789TJQK"[below(13)];
        } else if (kind == 3) {
            position.redeals = static_cast<std::int32_t>(random_()) >> below(32);
        } else if (kind == 4) {
            std::swap(one, other);
        } else {
            char* const first = card_in(one);
            char* const second = card_in(other);
            std::swap(first[0], second[0]);
            std::swap(first[1], second[1]);
        }
    }

    void search(canfield_position& position) {
        const std::array calls{canfield_solve, canfield_solve, canfield_hint, canfield_fair_hint};
        const auto call = calls.at(below(calls.size()));
        canfield_result result{};
        if (!went_well(call(or_null(solver_), or_null(&position), or_null(&result)))) return;
        ++verdicts.at(result.verdict);
        expect(canfield_play(solver_, &position, result.moves) == CANFIELD_OK,
               "the moves of a search can be played");
        if (call == canfield_solve && result.verdict == CANFIELD_WON) {
            expect(std::strlen(position.foundations) == 11 && !position.columns[0][0],
                   "a win wins");
        }
    }

    std::mt19937 random_;
    canfield_solver* solver_ = canfield_new();
};

// Ten million numbered deals would take far longer than any test.
void check_that_another_thread_can_stop_it(std::chrono::milliseconds delay) {
    canfield_solver* const solver = canfield_new();
    canfield_position position{};
    std::uint64_t seed = 0;
    std::thread stopper([=] {
        std::this_thread::sleep_for(delay);
        canfield_stop(solver);
    });
    const canfield_status status =
        canfield_winnable_deal(solver, "canfield", 10'000'000, &seed, &position);
    stopper.join();
    expect(status == CANFIELD_UNDECIDED && std::strstr(canfield_message(solver), "was stopped"),
           "a stop ends a search");

    canfield_result result{};
    canfield_deal(solver, "canfield", "1", &position);
    canfield_solve(solver, &position, &result);
    expect(result.verdict == CANFIELD_UNKNOWN && result.limit == CANFIELD_LIMIT_STOPPED,
           "a solver stays stopped");
    canfield_resume(solver);
    canfield_solve(solver, &position, &result);
    expect(result.verdict == CANFIELD_WON, "a solver works once it is resumed");
    canfield_free(solver);
}

}  // namespace

int main(int count, char** arguments) try {
    const int rounds = count > 1 ? std::stoi(arguments[1]) : 1000;
    Fuzzer fuzzer(count > 2 ? std::stoi(arguments[2]) : 1);
    for (const int delay : {0, 5, 100}) {
        check_that_another_thread_can_stop_it(std::chrono::milliseconds(delay));
    }
    for (int round = 0; round < rounds; ++round) fuzzer.round();
    const auto& [sound, bad, illegal, undecided, starved] = fuzzer.statuses;
    const auto& [unknown, won, lost] = fuzzer.verdicts;
    std::printf(
        "%d sound calls, %d with bad input, %d illegal moves; %d won, %d lost, %d unknown\n", sound,
        bad, illegal, won, lost, unknown);
    expect(bad && illegal && won && lost && unknown, "every kind of answer comes up");
} catch (const std::exception& failure) {
    std::fprintf(stderr, "Failed: %s\n", failure.what());
    return 1;
}
