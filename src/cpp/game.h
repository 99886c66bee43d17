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
        set_foundations(state, state.foundations);
        merge_columns(state);
        return state;
    }

    [[nodiscard]] static bool is_won(const State& state) { return state.foundations == kAllCards; }

    // The moves, leaving out those of stock cards that are not at `places`.
    [[nodiscard]] Moves moves(const State& state, Places places) const {
        if (has_space(state)) return moves_with_space(state, places, state.next, 0);
        const Cards slots = free_slots<V>(state);
        const Cards fits = can_go_on<V>(slots);
        const Cards in_hand = at_hand(state, places, state.next | fits);
        return {state.next & (in_hand | (state.columns & slots)),
                fits & (in_hand | state.roots | take_backs(state)) & ~state.safe};
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        const bool from_stock = card & ordered_stock(state);
        if (move.up) {
            send_up(state, card);
        } else {
            lift(state, card);
            state.columns |= card;
            if (V::take_back && (card & state.foundations)) {
                set_foundations(state, state.foundations ^ card);
            }
            merge_columns(state);
        }
        if (from_stock) state.pointer = deal_->stock.pointer_after(move.card, ordered_stock(state));
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        for (;;) {
            const Cards in_hand = deal_->reserve_top(state) | (state.stock & always_at_hand_);
            if (!(state.safe & (state.columns | in_hand))) return;
            const Cards forced = state.safe & ((state.columns & free_slots<V>(state)) | in_hand);
            if (!forced) return;
            record(Move{first_index(forced), true});
            send_up(state, first_of(forced));
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

protected:
    // An empty column takes any card, and uncovers any by taking the run that lies on it.
    [[nodiscard]] Moves moves_with_space(const State& state, Places places, Cards next,
                                         Cards also_in_hand) const {
        const Cards in_hand = at_hand(state, places, kAllCards) | also_in_hand;
        return {next & (in_hand | state.columns | state.anonymous),
                kMayFillSpace<V> & (in_hand | take_backs(state)) & ~state.safe};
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
        const Cards safe = safe_cards<V>(state.foundations, state.next | above_base) & may_force_;
        return above_base & ~predecessors(above_base) & ~safe;
    }

    void send_up(State& state, Cards card) const {
        lift(state, card);
        state.columns &= ~card;
        set_foundations(state, state.foundations | card);
        merge_columns(state);
    }

    void set_foundations(State& state, Cards foundations) const {
        state.foundations = foundations;
        state.next = next_up(foundations);
        state.safe = safe_cards<V>(foundations, state.next) & may_force_;
    }

private:
    // Takes a card from the stock or the reserve. If it is a root, the reserve fills its column.
    void lift(State& state, Cards card) const {
        const Cards top = deal_->reserve_top(state);
        const Cards filler = only_if(card & state.roots, top);
        state.columns |= filler;
        state.roots = (state.roots & ~card) | filler;
        state.stock &= ~card;
        state.reserve_size -= ((card | filler) & top) != 0;
    }

    static void merge_columns(State& state) {
        if (state.reserve_size == 0) state.roots = fewest_roots<V>(state.columns);
    }

    const Deal* deal_;
    Cards ordered_;
    Cards may_force_;
    Cards always_at_hand_;
};

}  // namespace canfield
