#include "solver/expand.h"

#include <stdexcept>
#include <utility>

namespace canfield {
namespace {

constexpr int kNoColumn = -1;

[[noreturn]] void fail() { throw std::logic_error("a winning line could not be expanded"); }

class Expander {
public:
    Expander(const Position& position, const Rules& rules) : table_(position), rules_(rules) {
        solution_.reserve(kTypicalLength);
    }

    void play(Move move) {
        if (!move.up && move.target != Target::kAnywhere) {
            play_as_told(move);
        } else if (move.up) {
            if (column_of(move.card) != kNoColumn) uncover(move.card);
            lift(move.card);
            record(move.card, 0);
        } else if (const int source = column_of(move.card); source != kNoColumn) {
            if (!move_whole_column(source)) fail();
        } else {
            const int target = column_that_takes(move.card);
            put(move.card, target == kNoColumn ? make_space() : target);
        }
        refill();
    }

    Solution take_solution() { return std::move(solution_); }

private:
    static constexpr int kTypicalLength = 160;

    template <class Test>
    [[nodiscard]] int find_column(Test test, int except = kNoColumn) const {
        for (int column = 0; column < kColumns; ++column) {
            if (column != except && test(table_.columns[column])) return column;
        }
        return kNoColumn;
    }

    [[nodiscard]] int column_of(int card) const {
        return find_column([card](const Pile& pile) { return pile.cards() & card_at(card); });
    }

    [[nodiscard]] int empty_column() const {
        return find_column([](const Pile& pile) { return pile.empty(); });
    }

    [[nodiscard]] bool takes(const Pile& pile, int card) const {
        return !pile.empty() && goes_on(card, pile.top(), rules_);
    }

    [[nodiscard]] int column_that_takes(int card, int except = kNoColumn) const {
        return find_column([&](const Pile& pile) { return takes(pile, card); }, except);
    }

    void play_as_told(Move move) {
        const Cards twins = move.target == Target::kLowTwin ? kLowTwins : ~kLowTwins;
        const int target = find_column([&](const Pile& pile) {
            if (move.target == Target::kSpace) return pile.empty();
            return takes(pile, move.card) && (card_at(pile.top()) & twins);
        });
        if (target == kNoColumn) fail();
        if (const int source = column_of(move.card); source != kNoColumn) {
            hop(source, table_.columns[source].find(card_at(move.card)), target);
        } else {
            put(move.card, target);
        }
    }

    void put(int card, int target) {
        lift(card);
        table_.columns[target].push(card);
        record(card, target + 1);
    }

    // Moves the run from `place` on to the end of another column.
    void hop(int source, int place, int target) {
        const bool in_one = rules_.runs != Runs::kTopOrWhole || place == 0 ||
                            place == table_.columns[source].size() - 1;
        if (!in_one) {
            hop_card_by_card(source, place, target);
            return;
        }
        record(table_.columns[source][place], target + 1);
        table_.columns[source].move_run(place, table_.columns[target]);
    }

    // With two spaces, the cards that have been lifted off move as a whole column between them.
    void hop_card_by_card(int source, int place, int target) {
        const auto space_but = [this](int other) {
            const int space = find_column([](const Pile& pile) { return pile.empty(); }, other);
            if (space == kNoColumn) fail();
            return space;
        };
        // The last card goes to the target, so the one before it must not.
        const int cards = table_.columns[source].size() - place;
        int to = space_but(target);
        int from = space_but(to);
        if (cards % 2) std::swap(from, to);
        for (int left = cards; left > 0; --left) {
            if (left == 1) to = target;
            hop(source, place + left - 1, to);
            if (left < cards) hop(from, 0, to);
            std::swap(from, to);
        }
    }

    // Moves the run from `place` on to a free slot, if there is one.
    bool hop_to_slot(int source, int place) {
        const Pile& pile = table_.columns[source];
        const int card = pile[place];
        if (column_that_takes(card, source) == kNoColumn && takes(pile, card)) {
            // The slot is at the end of the run itself, which therefore holds all 26 kinds. Some
            // part of it fits on any other column, and takes the slot along.
            const int other = find_column([](const Pile& each) { return !each.empty(); }, source);
            if (other == kNoColumn) return false;
            hop(source, pile.find(children(kinds_with_any(card_at(table_.columns[other].top())))),
                other);
        }
        const int target = column_that_takes(card, source);
        if (target != kNoColumn) hop(source, place, target);
        return target != kNoColumn;
    }

    bool move_whole_column(int source) { return hop_to_slot(source, 0); }

    int make_space() {
        if (const int space = empty_column(); space != kNoColumn) return space;
        for (int column = 0; column < kColumns; ++column) {
            if (table_.reserve.empty() && move_whole_column(column)) return column;
        }
        fail();
    }

    void uncover(int card) {
        // Making a space may move the card, and may offer its run a slot, so look again after it.
        for (int source = column_of(card); table_.columns[source].top() != card;
             source = column_of(card)) {
            const int above = table_.columns[source].find(card_at(card)) + 1;
            if (hop_to_slot(source, above)) return;
            if (const int space = empty_column(); space != kNoColumn) {
                hop(source, above, space);
            } else {
                make_space();
            }
        }
    }

    // Takes a card off its pile. A card that is in none comes back from its foundation.
    void lift(int card) {
        if (const int place = table_.talon.find(card_at(card)); place >= 0) {
            turn_until(place + 1);
            table_.talon.remove(--table_.waste_size);
        } else if (const int column = column_of(card); column != kNoColumn) {
            table_.columns[column].pop();
        } else if (table_.reserve.cards() & card_at(card)) {
            table_.reserve.pop();
        }
    }

    void turn_until(int waste_size) {
        const int size = table_.talon.size();
        const auto lies_ahead = [&] {
            const int distance = waste_size - table_.waste_size;
            return distance >= 0 && (distance % rules_.draw == 0 || waste_size == size);
        };
        const auto draw_until = [&](int end) {
            draws_ = (end - table_.waste_size + rules_.draw - 1) / rules_.draw;
            table_.waste_size = end;
        };
        if (!lies_ahead()) {
            draw_until(size);
            record_code(kRedeal);
            table_.waste_size = 0;
            if (!lies_ahead()) fail();
        }
        draw_until(waste_size);
    }

    void refill() {
        const int space = empty_column();
        if (space == kNoColumn || table_.reserve.empty()) return;
        table_.columns[space].push(table_.reserve.top());
        table_.reserve.pop();
    }

    void record(int card, int target) { record_code(kTargets * table_.names[card] + target); }

    void record_code(int code) {
        solution_.push_back(static_cast<MoveCode>(code | std::exchange(draws_, 0) << kDrawsShift));
    }

    Position table_;
    Rules rules_;
    Solution solution_;
    int draws_ = 0;
};

}  // namespace

Solution expand(const Position& position, const Rules& rules, const std::vector<Move>& line) {
    Expander expander(position, rules);
    for (const Move move : line) expander.play(move);
    return expander.take_solution();
}

}  // namespace canfield
