// An easier game in which to prove losses.
//
// Only the first cards of the stock keep their order. The rest are free: playable at any time.
// Whatever is lost here is lost in the real game, and is far cheaper to prove, because a free card
// moves only when another card needs it to:
//
//  - into a column, as part of a chain of connectors from a free slot down to the card in need;
//  - to its foundation, to make way for a higher card.
//
// When one of two free twins enters a column it stays anonymous. The state shows the low twin there
// and the high one in the stock, and which it really was is settled when one of them goes up.
#pragma once

#include <bit>

#include "cards.h"
#include "game.h"
#include "state.h"

namespace canfield {

struct Level {
    int ordered = 0;          // how many stock cards keep their order
    bool keep_names = false;  // whether free cards that the real game has placed stay what they are
};

template <class V>
class Relaxation : public Game<V> {
public:
    static constexpr bool kRelaxed = true;

    Relaxation(const Deal& deal, const Switches& switches, Level level)
        : Game<V>(deal, switches, deal.stock.first(level.ordered)),
          free_(deal.start.stock & ~deal.stock.first(level.ordered)),
          on_demand_(only_if(switches.on_demand, free_)),
          forget_names_(
              only_if(switches.on_demand && switches.forget_names && !level.keep_names, free_)) {}

    [[nodiscard]] State adopt(State state) const {
        if (state.pointer >= count(this->ordered_stock(state))) state.pointer = kNoPointer;
        const Cards placed = state.columns & ~only_if(state.reserve_size > 0, state.roots);
        const Cards unnamed =
            kinds_with_any(placed & forget_names_) & kinds_with_any(state.stock & forget_names_);
        state.anonymous |= unnamed;
        state.columns = (state.columns & ~unnamed) | (unnamed & kLowTwins);
        state.stock = (state.stock & ~unnamed) | (unnamed & ~kLowTwins);
        return Game<V>::adopt(state);
    }

    // With only free cards left to deal, the lowest card can always go up unless building wraps.
    [[nodiscard]] bool is_won(const State& state) const {
        return state.reserve_size == 0 && !this->ordered_stock(state) &&
               (!V::free_base || has_space(state));
    }

    [[nodiscard]] Moves moves(const State& state, Places places) const {
        const Cards helpers = state.stock & on_demand_;
        const Cards loose = state.stock & free_ & ~on_demand_;  // none, unless that is switched off
        const Cards obstacles = kAllCards & ~(state.foundations | helpers | state.anonymous);
        const Cards next = ~higher_in_suit(obstacles);
        if (has_space(state)) return this->moves_with_space(state, places, next, loose);

        const Cards slots = free_slots<V>(state);
        const Cards slots_on_demand = extend_slots(slots, helpers);
        const Cards fits = can_go_on<V>(slots_on_demand);
        // An anonymous card under a run gains nothing by going up: its twin can go instead.
        const Cards exposed =
            (state.columns & ~state.anonymous & slots_on_demand) | (state.anonymous & slots);
        const Cards in_hand = this->at_hand(state, places, next | fits) | loose;
        return {next & (in_hand | exposed),
                fits & (in_hand | state.roots | this->take_backs(state)) & ~state.safe};
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        if (move.up) {
            if (const Cards lower = kLowerInSuit[move.card] & ~state.foundations) {
                send_up_from_stock(state, lower);
            }
            if (card & state.anonymous) name_in_column(state, card);
            if ((card & state.columns) && !make_slot(state, move.card)) {
                // A chain that wraps past the base needed a card that has just gone up. No win
                // needs this move, so it ends here, at a state that is legal all the same.
                this->set_foundations(state, state.foundations);
                return;
            }
        } else {
            make_slot(state, move.card < 2 ? move.card + kPackSize - 2 : move.card - 2);
        }
        Game<V>::play(state, move);
    }

    void settle(State& state) const {
        for (;;) {
            const Cards top = this->deal().reserve_top(state);
            const Cards safe = state.safe & (state.columns | top | (state.stock & free_));
            if (!safe) return;
            if (const Cards from_stock = safe & state.stock & ~state.anonymous) {
                state.stock ^= from_stock;
                this->set_foundations(state, state.foundations | from_stock);
                continue;
            }
            const Cards card = first_of(safe & (free_slots<V>(state) | top));
            if (!card) return;
            if (card & state.anonymous) name_in_column(state, card);
            this->send_up(state, card);
        }
    }

private:
    // Places the connectors that give the kind of the card at `index` a free slot, if it needs any.
    bool make_slot(State& state, int index) const {
        const Cards slots = free_slots<V>(state);
        if ((slots & card_at(index)) || has_space(state)) return true;
        const Cards chain = chain_to(index, slots);
        const Cards connectors = one_of_each_kind(state.stock & on_demand_) & chain;
        if (V::free_base && kinds_with_any(connectors) != chain) return false;
        state.anonymous =
            (state.anonymous & ~chain) | (kinds_with_both(state.stock & free_) & chain);
        state.stock ^= connectors;
        state.columns |= connectors;
        return true;
    }

    // The kinds that have a free slot or can be given one by a chain of `helpers`.
    static Cards extend_slots(Cards slots, Cards helpers) {
        const Cards links = kinds_with_any(helpers) & kBuildable<V>;
        // Adding one at the head of a run of set bits clears the run from there on.
        const auto flood = [links](Cards heads) {
            return heads | (links & ~(links + (heads & kLowTwins)));
        };
        Cards reached = flood(children(slots) & links);
        if constexpr (V::free_base) reached |= flood(children(reached) & links & 3);
        return slots | reached;
    }

    // The kinds after the nearest free slot, down to that of the card at `index`.
    static Cards chain_to(int index, Cards slots) {
        const Cards up_to_card = (Cards{2} << (index | 1)) - 1;
        const auto after_last = [](Cards kinds) { return kAllCards << std::bit_width(kinds); };
        const Cards chain = up_to_card & after_last(slots & up_to_card);
        if constexpr (!V::free_base) return chain;
        return chain | only_if(!(slots & up_to_card), after_last(slots) & kAllCards);
    }

    // If `card` is anonymous, settles that it is the twin in the column.
    static void name_in_column(State& state, Cards card) {
        const Cards kind = kinds_with_any(card) & state.anonymous;
        swap_twins(state, only_if(card & state.stock, kind));
        state.anonymous ^= kind;
    }

    static void send_up_from_stock(State& state, Cards cards) {
        swap_twins(state, kinds_with_any(cards & state.columns));
        state.anonymous &= ~kinds_with_any(cards);
        state.stock ^= cards;
        state.foundations |= cards;
    }

    static void swap_twins(State& state, Cards kinds) {
        state.columns ^= kinds;
        state.stock ^= kinds;
        state.roots ^= kinds & kinds_with_any(state.roots);
    }

    Cards free_;
    Cards on_demand_;
    Cards forget_names_;
};

}  // namespace canfield
