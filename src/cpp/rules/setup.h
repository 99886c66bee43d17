// What stays the same throughout the search of one position.
#pragma once

#include <array>

#include "packed/links.h"
#include "packed/state.h"
#include "rules/cards.h"
#include "rules/position.h"
#include "rules/rules.h"
#include "rules/talon.h"

namespace canfield {

struct Deal {
    Deal(const Position& position, const Rules& played_by)
        : rules(played_by),
          stock(position.talon),
          waste_size(position.waste_size),
          redeals_left(position.redeals_left) {
        for (int place = 0; place < position.reserve.size(); ++place) {
            reserve[place + 1] = card_at(position.reserve[place]);
        }
        for (const Pile& column : position.columns) {
            start.columns |= column.cards();
            if (!column.empty()) start.roots |= card_at(column[0]);
            for (int place = 1; place < column.size(); ++place) {
                links.attached |= card_at(column[place]);
                links.links |= links_onto(card_at(column[place]), card_at(column[place - 1]));
            }
        }
        start.foundations = position.foundations;
        start.stock = position.talon.cards();
        start.reserve_size = position.reserve.size();
    }

    [[nodiscard]] Cards reserve_top(const State& state) const {
        return reserve[state.reserve_size];
    }

    Rules rules;
    std::array<Cards, kMaxReserve + 1> reserve{};  // the top card at each size
    Stock stock;
    int waste_size;
    int redeals_left;
    Links links;
    State start;           // without its pointer, which is the game's to choose
    int goal = kPackSize;  // how many cards on the foundations count as a win
};

}  // namespace canfield
