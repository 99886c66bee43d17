// A dash for a win, for rules under which every talon card can be had at any time.
//
// Nearly every such win takes a dozen choices, if talon cards move only to serve another card. That
// is quicker to try, with no table, than it is to set up a search. Failing proves nothing.
#pragma once

#include <array>
#include <cstddef>

#include "games/set_game.h"
#include "reductions/chains.h"
#include "support/budget.h"
#include "support/compiler.h"

namespace canfield {

template <bool FreeBase>
class Dash {
public:
    Dash(const Setup& setup, const Switches& switches, Budget& budget)
        : game_(setup, switches), budget_(&budget) {}

    [[CANFIELD_FLATTEN]] bool wins() {
        budget_->allow(kNodes);
        return wins_from(game_.abstract(game_.start()));
    }

    [[nodiscard]] Line line() const { return {{line_.begin(), line_.begin() + size_}, kPackSize}; }

private:
    using V = Variant<FreeBase, false, false, false>;
    using State = StateOf<V>;
    static constexpr Nodes kNodes = 64;

    bool wins_from(State state) {
        if (!budget_->spend_node()) return false;
        game_.settle(state, [this](Move move) { line_[size_++] = move; });
        if (game_.is_won(state)) return true;

        const Cards slots = has_space(state) ? kAllCards : free_slots<V>(state);
        const Cards slots_on_demand = extend_slots<V>(slots, state.talon);
        const Cards gone_or_free = state.foundations | state.talon;
        const Cards can_rise = ~gone_or_free & ~higher_in_suit(kAllCards & ~gone_or_free);
        const Cards top = game_.setup().reserve_top(state);
        const Cards shrinking = top ? top | state.roots : 0;  // to move one shrinks the reserve
        const Cards uncovered = top | (state.columns & slots);
        const Cards covered = state.columns & slots_on_demand & ~slots;

        const Cards fit = can_go_on<V>(slots_on_demand) & shrinking;
        return wins_by_one_of(can_rise & uncovered & shrinking, true, state, slots) ||
               wins_by_one_of(fit, false, state, slots) ||
               wins_by_one_of(can_rise & uncovered & ~shrinking, true, state, slots) ||
               wins_by_one_of(can_rise & covered, true, state, slots);
    }

    // Those that need the fewest talon cards go first.
    bool wins_by_one_of(Cards cards, bool up, const State& state, Cards slots) {
        const auto talon_cards_for = [&](int card) {
            return count(up ? kLowerInSuit[card] & state.talon
                            : chain_for({card, up}, state, slots));
        };
        for (const std::size_t size = size_; cards; size_ = size) {
            int card = last_index(cards);
            for (Cards rest = cards ^ card_at(card); rest; rest &= rest - 1) {
                if (talon_cards_for(first_index(rest)) < talon_cards_for(card))
                    card = first_index(rest);
            }
            cards ^= card_at(card);
            State after = state;
            if (bring_about(after, {card, up}, slots) && wins_from(after)) return true;
        }
        return false;
    }

    // The kinds to build before a move has the slot that it needs.
    static Cards chain_for(Move move, const State& state, Cards slots) {
        if (move.up && !(card_at(move.card) & state.columns)) return 0;
        return chain_to<V>(move.up ? move.card : parent_index(move.card), slots);
    }

    // Makes the move after the connectors and risers that it needs, if they are all legal.
    bool bring_about(State& state, Move move, Cards slots) {
        while (const Cards riser = only_if(move.up, state.next & kLowerInSuit[move.card])) {
            if (!play(state, {first_index(riser), true})) return false;
        }
        const Cards chain = chain_for(move, state, slots);
        for (Cards kind = chain & ~children(chain); kind & chain; kind = children(kind)) {
            if (!play(state, {connector_of(kind, state), false})) return false;
        }
        return play(state, move);
    }

    // Of two twins, the one that has longer to wait for its foundation.
    static int connector_of(Cards kind, const State& state) {
        const auto merit = [&](int card) {
            const int waits_for = count(kLowerInSuit[card] & ~(state.foundations | state.talon));
            return state.talon & card_at(card) ? waits_for : -1;
        };
        const int low = first_index(kind);
        return low + (merit(low + 1) > merit(low));
    }

    bool play(State& state, Move move) {
        if (!game_.allows(state, move)) return false;
        game_.play(state, line_[size_++] = move);
        return true;
    }

    SetGame<V> game_;
    Budget* budget_;
    // A card enters the columns once, moves with its column once, and goes up once.
    std::array<Move, std::size_t{3} * kPackSize> line_;
    std::size_t size_ = 0;
};

}  // namespace canfield
