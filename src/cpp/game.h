// The exact game over packed states: its moves, and what they do.
#pragma once

#include "cards.h"
#include "rules.h"
#include "safe_moves.h"
#include "state.h"

namespace canfield {

template <class V>
class Game {
public:
    using Variant = V;
    static constexpr bool kRelaxed = false;

    // `ordered` are the stock cards that must be reached by turning.
    Game(const Deal& deal, const Switches& switches, Cards ordered = kAllCards)
        : deal_(&deal),
          ordered_(ordered),
          may_force_(only_if(switches.safe_moves, kAllCards)),
          always_at_hand_(only_if(deal.stock.draw() == 1, kAllCards)) {}

    [[nodiscard]] const Deal& deal() const { return *deal_; }
    [[nodiscard]] Cards ordered_stock(const State& state) const { return state.stock & ordered_; }

    // This game's view of a state of the deal.
    [[nodiscard]] State adopt(State state) const {
        merge_columns(state);
        return state;
    }

    [[nodiscard]] static bool is_won(const State& state) { return state.foundations == kAllCards; }

    // The moves, leaving out those of stock cards that are not at `places`.
    [[nodiscard]] Moves moves(const State& state, Places places) const {
        const bool space = has_space(state);
        const Cards slots = free_slots(state);
        const Cards next = next_up(state.foundations);
        const Cards fits = can_go_on<V>(slots) | only_if(space, kMayFillSpace<V>);
        const Cards exposed = state.columns & (slots | only_if(space, kAllCards));
        const Cards in_hand = at_hand(state, places, next | fits);
        return {next & (in_hand | exposed),
                fits & (in_hand | only_if(!space, state.roots) | take_backs(state)) &
                    ~(next & safe(state))};
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        const bool from_stock = card & ordered_stock(state);
        shift(state, card, move.up);
        const int pointer = deal_->stock.pointer_after(move.card, ordered_stock(state));
        state.pointer = from_stock ? pointer : state.pointer;
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        for (;;) {
            const Cards exposed = state.columns & free_slots(state);
            const Cards in_hand = deal_->reserve_top(state) | (state.stock & always_at_hand_);
            const Cards forced = next_up(state.foundations) & safe(state) & (exposed | in_hand);
            if (!forced) return;
            record(Move{first_index(forced), true});
            shift(state, first_of(forced), true);
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

protected:
    [[nodiscard]] Cards safe(const State& state) const {
        return safe_kinds<V>(state.foundations) & may_force_;
    }

    // The reserve's top, and those of `wanted` that turning the stock can bring up.
    [[nodiscard]] Cards at_hand(const State& state, Places places, Cards wanted) const {
        return deal_->reserve_top(state) |
               deal_->stock.cards_at(places, ordered_stock(state), wanted);
    }

    // A safe card is left where it is: it would only be forced up again.
    [[nodiscard]] Cards take_backs(const State& state) const {
        if constexpr (!V::take_back) return 0;
        const Cards above_base = state.foundations & ~kBaseRank;
        return above_base & ~predecessors(above_base) & ~safe(state);
    }

    // Moves a card from wherever it is, and fills its column from the reserve if it was a root.
    void shift(State& state, Cards card, bool up) const {
        const Cards top = deal_->reserve_top(state);
        const Cards filler = only_if(card & state.roots, top);
        state.columns = (state.columns & ~card) | only_if(!up, card) | filler;
        state.roots = (state.roots & ~card) | filler;
        state.foundations = (state.foundations & ~card) | only_if(up, card);
        state.stock &= ~card;
        state.reserve_size -= ((card | filler) & top) != 0;
        merge_columns(state);
    }

    static void merge_columns(State& state) {
        if (state.reserve_size == 0) state.roots = fewest_roots<V>(state.columns);
    }

private:
    const Deal* deal_;
    Cards ordered_;
    Cards may_force_;
    Cards always_at_hand_;
};

}  // namespace canfield
