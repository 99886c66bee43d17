// The exact game over packed states: its moves, and what they do.
#pragma once

#include "packed/state.h"
#include "reductions/burial.h"
#include "reductions/pointer_dominance.h"
#include "reductions/safe_moves.h"
#include "rules/cards.h"
#include "rules/rules.h"
#include "rules/setup.h"
#include "search/entry.h"

namespace canfield {

template <class V>
class Game {
public:
    using Variant = V;
    using State = StateOf<V>;
    using Moves = canfield::Moves;
    static constexpr bool kRelaxed = false;
    static constexpr bool kHasCycles = V::take_back;

    // `ordered` are the stock cards that must be reached by turning.
    Game(const Deal& deal, const Switches& switches, Cards ordered = kAllCards)
        : deal_(&deal),
          passes_(deal.rules.draw, deal.redeals_left),
          ordered_(ordered),
          may_force_(only_if(switches.safe_moves, kAllCards)),
          turned_singly_(only_if(deal.rules.draw == 1, kAllCards)),
          looks_for_burial_(switches.burial) {}

    [[nodiscard]] const Deal& deal() const { return *deal_; }
    [[nodiscard]] Cards ordered_stock(const State& state) const { return state.stock & ordered_; }

    [[nodiscard]] const Passes<V>& passes() const { return passes_; }

    [[nodiscard]] State start() const {
        State state;
        static_cast<canfield::State&>(state) = deal_->start;
        if constexpr (V::linked) static_cast<Links&>(state) = deal_->links;
        state.pointer = passes_.pointer(deal_->waste_size, count(state.stock));
        return state;
    }

    [[nodiscard]] static Key key(const State& state) {
        return {state,
                only_if(state.reserve_size > 0, state.roots) | (state.anonymous & kLowTwins)};
    }

    // This game's view of a state of the deal.
    [[nodiscard]] State adopt(State state) const {
        set_foundations(state, state.foundations);
        merge_columns(state);
        return state;
    }

    [[nodiscard]] bool is_won(const State& state) const {
        return count(state.foundations) >= deal_->goal;
    }

    // Whether some card can never go up.
    [[nodiscard]] bool is_hopeless(const State& state) const {
        if constexpr (V::counted) {
            const Cards left = ordered_stock(state);
            const int waste_size = CountedPasses::waste_size(state.pointer);
            return buries_a_card(state, left, deal_->stock.turned(waste_size, left));
        }
        return buries_a_card(state, 0, 0);
    }

    // Those of `moves` to try first. With limited passes, the stock is played in its own order.
    [[nodiscard]] canfield::Moves first_choices(const canfield::Moves& moves,
                                                const State& state) const {
        if constexpr (V::counted) {
            const Stock& stock = deal_->stock;
            const Cards left = ordered_stock(state);
            const Places places = stock.places_of(moves.cards(), left);
            const Places ahead = places & passes_.in_this_pass(state.pointer, count(left));
            const Places soonest = first_of(ahead ? ahead : places);
            return moves.among(~left | stock.cards_at(soonest, left, moves.cards()));
        }
        return moves;
    }

    // The places in the stock that a move may take a card from.
    [[nodiscard]] Places reach(const State& state) const {
        const Cards left = ordered_stock(state);
        const Places places = passes_.reach(state.pointer, count(left));
        if constexpr (V::counted) {
            // Turned singly, a safe card is never passed over.
            if (const Places safe = deal_->stock.places_of(state.safe & turned_singly_, left)) {
                const Places ahead = passes_.in_this_pass(state.pointer, count(left));
                const auto up_to_first = [](Places some) { return some ^ (some - 1); };
                return safe & ahead ? ahead & up_to_first(safe & ahead)
                                    : places & (ahead | up_to_first(safe));
            }
        }
        return places;
    }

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
        turn_to(state, move.card);
        if (move.up) {
            send_up(state, card);
        } else {
            lift_to_column(state, card);
            merge_columns(state);
        }
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        for (;;) {
            const Cards in_hand = costs_no_turn(state);
            if (!(state.safe & (state.columns | in_hand))) return;
            const Cards forced = state.safe & ((state.columns & free_slots<V>(state)) | in_hand);
            if (!forced) return;
            record(Move{first_index(forced), true});
            if constexpr (V::counted) turn_to(state, first_index(forced));
            send_up(state, first_of(forced));
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

protected:
    [[nodiscard]] bool buries_a_card(const State& state, Cards unplayed, int turned) const {
        if (!looks_for_burial_ || deal_->goal < kPackSize) return false;
        if constexpr (V::linked && V::free_base) {
            const Runs runs = deal_->rules.runs;
            if (runs != Runs::kAny && is_buried_in_column<V>(state, runs == Runs::kTopOrWhole)) {
                return true;
            }
        }
        if constexpr (V::counted) {
            return !passes_.in_next_pass(state.pointer) &&
                   is_buried_in_waste<V>(state, deal_->stock, unplayed, turned);
        }
        return false;
    }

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

    // The reserve's top, and stock cards that can be taken without losing any other.
    [[nodiscard]] Cards costs_no_turn(const State& state) const {
        const Cards from_stock = V::counted ? safe_waste_top(state) : state.stock & turned_singly_;
        return deal_->reserve_top(state) | from_stock;
    }

    [[nodiscard]] Cards safe_waste_top(const State& state) const {
        if constexpr (!V::counted) return 0;
        const Places top = last_place(CountedPasses::waste_size(state.pointer));
        return deal_->stock.cards_at(top, ordered_stock(state), state.safe & turned_singly_);
    }

    // If the card at `index` is in the stock, moves the pointer to where playing it leaves it.
    void turn_to(State& state, int index) const {
        const Cards left = ordered_stock(state);
        if (!(left & card_at(index))) return;
        state.pointer =
            passes_.after(state.pointer, deal_->stock.place_of(index, left), count(left) - 1);
    }

    void send_up(State& state, Cards card) const {
        lift_to_foundation(state, card);
        merge_columns(state);
    }

    void lift_to_foundation(State& state, Cards card) const {
        lift(state, card);
        state.columns &= ~card;
        set_foundations(state, state.foundations | card);
    }

    void lift_to_column(State& state, Cards card) const {
        lift(state, card);
        state.columns |= card;
        if (V::take_back && (card & state.foundations)) {
            set_foundations(state, state.foundations ^ card);
        }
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
    Passes<V> passes_;
    Cards ordered_;
    Cards may_force_;
    Cards turned_singly_;
    bool looks_for_burial_;
};

}  // namespace canfield
