// A search of literal positions with no reductions, for tests to compare the core with.
//
// It shares no code with the core. Every legal move is tried, single draws and hops included, and
// the only thing that it skips is a position that it has seen, in whatever order of the columns.
#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace {

using Pile = std::string;  // a char is a card: 4 * rank + suit, top card last

struct Table {
    Pile reserve, waste, stock;
    std::array<Pile, 4> columns;
    std::array<int, 4> cards_up{};
    int redeals_left = 0;  // or -1 for no limit
};

struct Rules {
    int draw;
    int take_back;
    int free_base;
    int moves_top_cards;
    int moves_part_runs;
    int spaces_from_waste;
};

class Exhaustive {
public:
    Exhaustive(int base, const Rules& rules) : base_(base), rules_(rules) {}

    // The most cards that can be on the foundations, or 0 if there are too many positions to tell.
    int most_cards(const Table& start, std::size_t max_positions) {
        int most = 0;
        visit(start);
        while (!waiting_.empty() && most < 52) {
            if (seen_.size() > max_positions) return 0;
            const Table table = std::move(waiting_.back());
            waiting_.pop_back();
            most = std::max(most, std::accumulate(table.cards_up.begin(), table.cards_up.end(), 0));
            // The last to be visited is the first to be searched.
            take_back(table);
            move_runs(table);
            turn_stock(table);
            play_top_cards(table);
        }
        return most;
    }

private:
    [[nodiscard]] int height(char card) const { return (card / 4 - base_ + 13) % 13; }
    static bool is_red(char card) { return card % 4 == 1 || card % 4 == 2; }

    [[nodiscard]] bool fits(char card, const Pile& column, bool from_waste) const {
        if (!rules_.free_base && height(card) == 0) return false;
        if (column.empty()) return from_waste || !rules_.spaces_from_waste;
        if (!rules_.free_base && height(column.back()) == 0) return false;
        return is_red(card) != is_red(column.back()) && (card / 4 + 1) % 13 == column.back() / 4;
    }

    void visit(Table table) {
        for (Pile& column : table.columns) {
            if (column.empty() && !table.reserve.empty()) {
                column.push_back(table.reserve.back());
                table.reserve.pop_back();
            }
        }
        std::ranges::sort(table.columns);
        std::string key = table.reserve + '|' + table.waste + '|' + table.stock;
        key += '|' + std::to_string(table.redeals_left);
        for (const Pile& column : table.columns) key += '|' + column;
        if (seen_.insert(key).second) waiting_.push_back(std::move(table));
    }

    // `table` is the position with `cards` lifted off it.
    void put_on_columns(const Table& table, const Pile& cards, bool from_waste, int except = -1) {
        for (int target = 0; target < 4; ++target) {
            if (target == except || !fits(cards.front(), table.columns[target], from_waste))
                continue;
            Table next = table;
            next.columns[target] += cards;
            visit(next);
        }
    }

    void take_back(const Table& table) {
        for (int suit = 0; rules_.take_back && suit < 4; ++suit) {
            if (table.cards_up[suit] < 2) continue;
            Table next = table;
            const int rank = (base_ + --next.cards_up[suit]) % 13;
            put_on_columns(next, Pile(1, static_cast<char>(4 * rank + suit)), false);
        }
    }

    void move_runs(const Table& table) {
        for (int source = 0; source < 4; ++source) {
            Table next = table;
            for (std::size_t place = table.columns[source].size(); place-- > 0;) {
                next.columns[source].pop_back();
                const Pile run = table.columns[source].substr(place);
                if (place == 0 ||
                    (run.size() == 1 ? rules_.moves_top_cards : rules_.moves_part_runs)) {
                    put_on_columns(next, run, false, source);
                }
            }
        }
    }

    void turn_stock(Table table) {
        if (table.stock.empty()) {
            if (table.redeals_left == 0) return;
            if (table.redeals_left > 0) --table.redeals_left;
            table.stock.assign(table.waste.rbegin(), table.waste.rend());
            table.waste.clear();
        } else {
            for (int turned = 0; turned < rules_.draw && !table.stock.empty(); ++turned) {
                table.waste.push_back(table.stock.back());
                table.stock.pop_back();
            }
        }
        visit(table);
    }

    void play_top_cards(const Table& table) {
        for (int source = 0; source < 6; ++source) {
            Table next = table;
            Pile& from_hand = source == 0 ? next.waste : next.reserve;
            Pile& pile = source < 2 ? from_hand : next.columns[source - 2];
            if (pile.empty()) continue;
            const char card = pile.back();
            pile.pop_back();
            if (source < 2) put_on_columns(next, Pile(1, card), source == 0);
            if (height(card) == next.cards_up[card % 4]++) visit(next);
        }
    }

    int base_;
    Rules rules_;
    std::unordered_set<std::string> seen_;
    std::vector<Table> waiting_;
};

}  // namespace

extern "C" int most_cards(const char* row, int redeals_left, const Rules* rules,
                          int max_positions) {
    const char* size = row + 1;
    const char* cards = row + 8;
    const auto next_pile = [&] {
        const char* first = std::exchange(cards, cards + *size++);
        return Pile(first, cards);
    };
    Table table;
    table.redeals_left = redeals_left;
    table.reserve = next_pile();
    for (Pile& column : table.columns) column = next_pile();
    table.waste = next_pile();
    table.stock = next_pile();
    std::ranges::reverse(table.stock);
    for (; cards < row + 60; ++cards) ++table.cards_up[*cards % 4];
    return Exhaustive(row[0], *rules).most_cards(table, max_positions);
}
