// The literal piles, and how cards move between them. Whatever plays real moves does it here.
//
// A board doesn't hold the order of the reserve or the talon, so a fair player may be given one.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "rules/building.h"
#include "rules/foundations.h"
#include "rules/rules.h"
#include "rules/turning.h"

namespace canfield {

// A card's move, with whatever turns of the stock bring it up.
struct Step {
    static constexpr int kUp = -1;

    static constexpr Step of(int card, int column) {
        return {static_cast<std::int8_t>(card), static_cast<std::int8_t>(column)};
    }

    [[nodiscard]] bool is_up() const { return column == kUp; }
    auto operator<=>(const Step&) const = default;

    std::int8_t card;  // a ring index
    std::int8_t column;
};
using Route = std::vector<Step>;

// A turn that plays no card, for a fair player or where turns count. Its bit lies beyond the pack.
constexpr Step kTurn = Step::of(63, Step::kUp);

struct Board {
    [[nodiscard]] Cards in_columns() const {
        return columns[0] | columns[1] | columns[2] | columns[3];
    }

    [[nodiscard]] int column_of(int card) const { return column_holding(card_at(card), columns); }

    // The card that a card in a column lies on, unless it is a root.
    [[nodiscard]] int under(int card) const {
        return (card < 2 ? kPackSize : card & ~1) - 2 + static_cast<int>(on_high >> card & 1);
    }

    [[nodiscard]] Cards uncovered() const { return tops[0] | tops[1] | tops[2] | tops[3]; }
    [[nodiscard]] int yet_to_enter() const { return reserve_size + count(talon); }
    [[nodiscard]] bool is_won() const { return foundations == kAllCards; }

    // The cards that may go to a column. A whole column has nothing to gain from a space.
    [[nodiscard]] Cards fits(int column, const Rules& rules) const {
        if (tops[column]) return fitting(tops[column], rules) & ~columns[column];
        return (rules.spaces_from_waste ? talon : ~roots) & may_fill_space(rules.free_base);
    }

    // The cards that may take what lies on them to another column.
    [[nodiscard]] Cards movable(const Rules& rules) const {
        if (rules.runs == Runs::kAny) return in_columns();
        return roots | only_if(rules.runs == Runs::kTopOrWhole, uncovered());
    }

    // A card in a column, and those that lie on it.
    [[nodiscard]] Cards run_from(int card, int column) const {
        Cards run = card_at(card);
        for (int above = first_index(tops[column]); above != card; above = under(above)) {
            run |= card_at(above);
        }
        return run;
    }

    void turn(int talon_size, const Rules& rules) {
        waste_size = static_cast<std::uint8_t>(std::min(waste_size + rules.draw, talon_size));
    }

    // Turns the stock to the card at `place`, which must be played next.
    void turn_to(int place, int talon_size, const Rules& rules) {
        if (rules.passes && needs_redeal(place, rules.draw, waste_size, talon_size)) --redeals_left;
        waste_size = static_cast<std::uint8_t>(place);
    }

    // The step must be legal. If it empties a column, `reserve_top` fills it.
    void play(Step step, Cards reserve_top) {
        const Cards card = card_at(step.card);
        Cards run = card;
        Cards last = card;
        if (card & talon) {
            talon ^= card;
        } else if (const int source = column_of(step.card); source == kNowhere) {
            reserve_size -= card == reserve_top;
            foundations &= ~card;
        } else if (last = tops[source]; card & roots) {
            run = columns[source];
            columns[source] = tops[source] = reserve_top;
            roots ^= card | reserve_top;
            reserve_size -= reserve_top != 0;
        } else {
            run = run_from(step.card, source);
            columns[source] ^= run;
            tops[source] = card_at(under(step.card));
            on_high &= ~card;
        }
        if (step.is_up()) {
            foundations |= card;
        } else {
            put(step.column, card, last, run);
        }
    }

    void put(int column, Cards first, Cards last, Cards run) {
        roots |= only_if(!columns[column], first);
        on_high |= only_if(tops[column] & ~kLowTwins, first);
        columns[column] |= run;
        tops[column] = last;
    }

    Columns columns{};
    std::array<Cards, kColumns> tops{};  // the last card of each column
    Cards roots = 0;
    Cards on_high = 0;  // the cards that lie on the high twin of their parents
    Cards foundations = 0;
    Cards talon = 0;
    std::uint8_t reserve_size = 0;
    std::uint8_t waste_size = 0;
    int redeals_left = 0;  // if the rules limit them
};

}  // namespace canfield
