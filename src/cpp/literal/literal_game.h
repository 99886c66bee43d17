// The literal game, in which every hop is a move. Lengths are counted here, not in packed states.
//
// Only the turns of the stock are left out: a step may take any card that turning can bring up, at
// the first chance. That costs no card move, and leaves the most redeals.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "packed/state.h"
#include "reductions/safe_moves.h"
#include "rules/cards.h"
#include "rules/position.h"
#include "rules/rules.h"
#include "rules/setup.h"
#include "rules/talon.h"
#include "support/zobrist.h"

namespace canfield {

struct Board {
    static constexpr int kNowhere = -1;

    [[nodiscard]] Cards in_columns() const {
        return columns[0] | columns[1] | columns[2] | columns[3];
    }

    [[nodiscard]] int column_of(int card) const {
        int found = kNowhere;
        for (int column = 0; column < kColumns; ++column) {
            found += (column + 1) * static_cast<int>(columns[column] >> card & 1);
        }
        return found;
    }

    [[nodiscard]] int first_space() const {
        const auto* const space = std::ranges::find(columns, Cards{0});
        return space == columns.end() ? kNowhere : static_cast<int>(space - columns.begin());
    }

    // The card that a card in a column lies on, unless it is a root.
    [[nodiscard]] int under(int card) const {
        return (card < 2 ? kPackSize : card & ~1) - 2 + static_cast<int>(on_high >> card & 1);
    }

    [[nodiscard]] Cards uncovered() const { return tops[0] | tops[1] | tops[2] | tops[3]; }
    [[nodiscard]] int undealt() const { return reserve_size + count(talon); }
    [[nodiscard]] bool is_won() const { return foundations == kAllCards; }

    std::array<Cards, kColumns> columns{};
    std::array<Cards, kColumns> tops{};  // the last card of each column
    Cards roots = 0;
    Cards on_high = 0;  // the cards that lie on the high twin of their parents
    Cards foundations = 0;
    Cards talon = 0;
    std::uint8_t reserve_size = 0;
    std::uint8_t waste_size = 0;
    int redeals_left = 0;
};

// Names a board among those of one deal, whatever the order of its columns.
//
//   word 1   a bit a card: a root, or on a high twin      then the heights of three foundations
//   word 2   a bit a card: a root, or on a low twin       then the fourth, and the redeals left
//
// The size of the waste is left out.
class BoardKey {
public:
    explicit BoardKey(const Board& board) {
        const auto height = [&](int colour, Cards twins) {
            return static_cast<std::uint64_t>(count(board.foundations & kColours[colour] & twins));
        };
        // No card needs more than one redeal.
        const std::uint64_t redeals = std::min(board.redeals_left, count(board.talon));
        const auto three = height(0, kLowTwins) | height(0, ~kLowTwins) << 4 |  //
                           height(1, kLowTwins) << 8;
        first_ = board.roots | board.on_high | three << kPackSize;
        second_ = (board.in_columns() & ~board.on_high) | (height(1, ~kLowTwins) | redeals << 4)
                                                              << kPackSize;
    }

    [[nodiscard]] std::uint32_t hash() const { return zobrist(first_, second_); }
    auto operator<=>(const BoardKey&) const = default;

private:
    std::uint64_t first_;
    std::uint64_t second_;
};

// A card move, with whatever turns it needs.
struct Step {
    static constexpr std::int8_t kUp = -1;

    [[nodiscard]] bool is_up() const { return column == kUp; }

    std::int8_t card;  // a ring index
    std::int8_t column;
};
using Route = std::vector<Step>;

// The steps from one board: at most four up, two on to each column, and the rest into one space.
class Steps {
public:
    void add(Cards cards, int column) {
        for (; cards; cards &= cards - 1) {
            steps_[size_++] = {static_cast<std::int8_t>(first_index(cards)),
                               static_cast<std::int8_t>(column)};
        }
    }

    [[nodiscard]] const Step* begin() const { return steps_.data(); }
    [[nodiscard]] const Step* end() const { return steps_.data() + size_; }

private:
    std::array<Step, kPackSize + 3 * kColumns> steps_;
    int size_ = 0;
};

class LiteralGame {
public:
    LiteralGame(const Position& position, const Rules& rules);

    [[nodiscard]] const Deal& deal() const { return deal_; }
    [[nodiscard]] const Board& start() const { return start_; }

    // The places in the waste and the stock that turning can bring up.
    [[nodiscard]] Places reach(const Board& board) const { return reach(board, board.waste_size); }

    [[nodiscard]] Places reach(const Board& board, int waste_size) const {
        const bool may_redeal = !deal_.rules.passes || board.redeals_left > 0;
        return in_this_pass(waste_size, count(board.talon)) |
               only_if(may_redeal, in_this_pass(0, count(board.talon)));
    }

    // The cards that can go up, of which those in the stock must be at `places`.
    [[nodiscard]] Cards risers(const Board& board, Places places) const {
        const Cards next = next_up(board.foundations);
        return (next & (board.uncovered() | reserve_top(board))) |
               deal_.stock.cards_at(places, board.talon, next);
    }

    // The steps to columns: first of new cards, then of those in columns, then take-backs. Only
    // one space is offered, and not to a whole column.
    [[nodiscard]] Steps placements(const Board& board, Places places) const {
        std::array<Cards, kColumns> fits{};
        for (int column = 0; column < kColumns; ++column) {
            fits[column] = goes_on(board.tops[column]) & ~board.columns[column];
        }
        if (const int space = board.first_space(); space != Board::kNowhere) {
            fits[space] = fills_space(board);
        }
        const Cards wanted = fits[0] | fits[1] | fits[2] | fits[3];
        const Cards dealt = reserve_top(board) | deal_.stock.cards_at(places, board.talon, wanted);
        Steps steps;
        for (const Cards cards : {dealt, movable(board), take_backs(board)}) {
            if (!(cards & wanted)) continue;
            for (int column = 0; column < kColumns; ++column) {
                steps.add(cards & fits[column], column);
            }
        }
        return steps;
    }

    // Every step, those up first.
    [[nodiscard]] Route steps(const Board& board) const;

    [[nodiscard]] bool allows(const Board& board, Step step) const {
        const Cards card = card_at(step.card);
        const Cards at_hand =
            reserve_top(board) |
            (card & board.talon ? deal_.stock.cards_at(reach(board), board.talon, card) : 0);
        if (step.is_up()) return card & next_up(board.foundations) & (at_hand | board.uncovered());
        const Cards top = board.tops[step.column];
        const Cards fits = top ? goes_on(top) & ~board.columns[step.column] : fills_space(board);
        return card & fits & (at_hand | movable(board) | take_backs(board));
    }

    void play(Board& board, Step step) const {
        const Cards card = card_at(step.card);
        Cards run = card;
        Cards last = card;
        if (card & board.talon) {
            const int place = deal_.stock.place_of(step.card, board.talon);
            if (deal_.rules.passes && needs_redeal(board, place)) --board.redeals_left;
            board.waste_size = static_cast<std::uint8_t>(place);
            board.talon ^= card;
        } else if (const int source = board.column_of(step.card); source != Board::kNowhere) {
            last = board.tops[source];
            for (int above = first_index(last); above != step.card; above = board.under(above)) {
                run |= card_at(above);
            }
            lift_run(board, source, step.card, run);
        } else if (card & board.foundations) {
            board.foundations ^= card;
        } else {
            --board.reserve_size;
        }
        if (step.is_up()) {
            board.foundations |= card;
            return;
        }
        board.roots |= only_if(!board.columns[step.column], card);
        board.on_high |= only_if(board.tops[step.column] & ~kLowTwins, card);
        board.columns[step.column] |= run;
        board.tops[step.column] = last;
    }

    // Those of `cards` that can go up, or stay up, without making any win longer.
    [[nodiscard]] Cards safe(const Board& board, Cards cards) const {
        return with_variant<false, false>(
            deal_.rules, [&]<class V>(V) { return safe_cards<V>(board.foundations, cards); });
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(Board& board, Record record) const {
        for (;;) {
            const Cards next = next_up(board.foundations);
            const Cards at_hand = board.uncovered() | reserve_top(board) | (board.talon & free_);
            if (!(next & at_hand)) return;
            const Cards forced = safe(board, next) & at_hand;
            if (!forced) return;
            const Step step{static_cast<std::int8_t>(first_index(forced)), Step::kUp};
            record(step);
            play(board, step);
        }
    }

    void settle(Board& board) const {
        settle(board, [](Step) {});
    }

    // Whether a step takes back a card that `settle` would put straight up again.
    [[nodiscard]] bool takes_back_safe_card(const Board& board, Step step) const {
        const Cards card = card_at(step.card) & board.foundations;
        if (!card) return false;
        Board after = board;
        after.foundations ^= card;
        return safe(after, next_up(after.foundations)) & card;
    }

    // With unlimited passes, a waste that reaches nothing more than an empty one counts as empty.
    void rewind(Board& board) const {
        if (deal_.rules.passes) return;
        if ((every_turn_ << 1 | 1) >> board.waste_size & 1 ||
            board.waste_size == count(board.talon)) {
            board.waste_size = 0;
        }
    }

    // Whether this board could have come from one with another waste, just by turning the stock.
    [[nodiscard]] bool turns_lead_to(const Board& board, int from_waste_size) const {
        if (board.waste_size == 0) return !deal_.rules.passes;
        return in_this_pass(from_waste_size, count(board.talon)) >> (board.waste_size - 1) & 1;
    }

    // How many draws and redeals a step needs.
    [[nodiscard]] int turns(const Board& board, Step step) const;

    // The real moves of a route from the start, and the other way round.
    [[nodiscard]] Solution write(const Route& route) const;
    [[nodiscard]] Route read(const Solution& solution) const;

    [[nodiscard]] Position position(const Board& board) const;

private:
    [[nodiscard]] Cards reserve_top(const Board& board) const {
        return deal_.reserve[board.reserve_size];
    }

    [[nodiscard]] Cards goes_on(Cards top) const {
        const Cards kind = kinds_with_any(top);
        return deal_.rules.free_base ? can_go_on<Variant<true, false>>(kind)
                                     : can_go_on<Variant<false, false>>(kind);
    }

    [[nodiscard]] Cards fills_space(const Board& board) const {
        const Cards cards = deal_.rules.spaces_from_waste ? board.talon : kAllCards & ~board.roots;
        return cards & ~only_if(!deal_.rules.free_base, kBaseRank);
    }

    // The cards that may take what lies on them to another column.
    [[nodiscard]] Cards movable(const Board& board) const {
        if (deal_.rules.runs == Runs::kAny) return board.in_columns();
        return board.roots | only_if(deal_.rules.runs == Runs::kTopOrWhole, board.uncovered());
    }

    [[nodiscard]] Cards take_backs(const Board& board) const {
        const Cards above_base = only_if(deal_.rules.take_back, board.foundations & ~kBaseRank);
        return above_base & ~predecessors(above_base);
    }

    [[nodiscard]] Places in_this_pass(int waste_size, int size) const {
        const Places all = (Places{1} << size) - 1;
        return ((every_turn_ << waste_size | Places{1} << waste_size >> 1) & all) |
               (all ^ all >> 1);
    }

    [[nodiscard]] bool needs_redeal(const Board& board, int place) const {
        return !(in_this_pass(board.waste_size, count(board.talon)) >> place & 1);
    }

    void lift_run(Board& board, int source, int first, Cards run) const {
        const Cards card = card_at(first);
        if (card & board.roots) {
            const Cards filler = reserve_top(board);
            board.columns[source] = board.tops[source] = filler;
            board.roots ^= card | filler;
            board.reserve_size -= filler != 0;
        } else {
            board.columns[source] ^= run;
            board.tops[source] = card_at(board.under(first));
            board.on_high &= ~card;
        }
    }

    Position position_;
    Deal deal_;
    Board start_;
    Places every_turn_ = 0;  // what a pass from an empty waste brings up, but for the last card
    Cards free_;             // stock cards that can be taken without losing any other
};

}  // namespace canfield
