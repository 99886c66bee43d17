// The exact game with real columns, for rules that restrict runs or spaces.
//
// Every link is set and every move names its target, so nothing is left for expand.h to find.
#pragma once

#include <cstdint>

#include "games/game_base.h"

namespace canfield {

// Moves to a column, by where they go.
struct TargetedMoves : Moves {
    Cards onto_low = 0;
    Cards onto_high = 0;
    Cards into_space = 0;

    // `move`, with the first target that is left for it.
    [[nodiscard]] Move with_target(Move move) const {
        const Cards card = card_at(move.card);
        move.target = Target::kSpace;
        if (onto_high & card) move.target = Target::kHighTwin;
        if (onto_low & card) move.target = Target::kLowTwin;
        return move;
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): searches know the exact type
    void remove(Move move) {
        cards_like(move) &= ~card_at(move.card);
        to_column = onto_low | onto_high | into_space;
    }

private:
    Cards& cards_like(Move move) {
        if (move.up) return up;
        if (move.target == Target::kLowTwin) return onto_low;
        return move.target == Target::kHighTwin ? onto_high : into_space;
    }
};

// Which moves of part of a column are made. With fewer than all, a loss proves nothing.
enum class Shuffles : std::uint8_t { kAll, kToUncover };

template <class V>
class ColumnGame : public GameBase<V> {
    using Base = GameBase<V>;

public:
    using State = StateOf<V>;
    using Moves = TargetedMoves;
    using Base::is_won, Base::is_hopeless;
    static constexpr bool kRelaxed = false;
    static constexpr bool kHasCycles = true;
    static constexpr bool kHasRealColumns = true;

    ColumnGame(const Setup& setup, const Switches& switches, Shuffles shuffles = Shuffles::kAll)
        : Base(setup, switches), shuffles_(shuffles) {}

    [[nodiscard]] State abstract(State state) const {
        this->set_foundations(state, state.foundations);
        return state;
    }

    [[nodiscard]] static WideKey<1> key(const State& state) {
        return {Key(state, state.roots), {state.links}};
    }

    [[nodiscard]] Moves moves(const State& state, Places places) const {
        const Rules& rules = this->setup().rules;
        const Cards tops = state.columns & ~pinned(state);
        const Cards fit_low = can_go_on<V>(kinds_with_any(tops & kLowTwins));
        const Cards fit_high = can_go_on<V>(kinds_with_any(tops & ~kLowTwins));
        const Cards fit_space = only_if(has_space(state), may_fill_space(V::free_base));
        const Cards in_hand =
            this->at_hand(state, places, state.next | fit_low | fit_high | fit_space);
        const Cards movable =
            (in_hand | this->take_backs(state) | state.roots | parts(state, tops)) & ~state.safe;

        Moves moves;
        moves.up = state.next & (in_hand | tops);
        moves.onto_low = movable & fit_low;
        moves.onto_high = movable & fit_high;
        moves.into_space = movable & fit_space & (rules.spaces_from_waste ? in_hand : ~state.roots);
        if (V::free_base && kinds_with_any(state.columns) == kAllCards) drop_loops(state, moves);
        moves.to_column = moves.onto_low | moves.onto_high | moves.into_space;
        return moves;
    }

    // Shuffling comes last, unless it digs for a card that can go up.
    [[nodiscard]] canfield::Moves first_choices(const canfield::Moves& moves,
                                                const State& state) const {
        const Cards digging = lying_above(state.next & state.columns, state);
        return Base::first_choices(moves, state).among(moves.up | ~state.attached | digging);
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        this->turn_to(state, move.card);
        if (move.up) {
            this->lift_to_foundation(state, card);
        } else {
            this->lift_to_column(state, card);
            if (move.target == Target::kSpace) {
                state.roots |= card;
            } else {
                const Cards twins = move.target == Target::kLowTwin ? kLowTwins : ~kLowTwins;
                state.links &= ~kinds_with_any(card);
                state.links |= links_onto(card, twins & kAllCards);
            }
        }
        state.attached = state.columns & ~state.roots;
        state.links &= kinds_with_any(state.attached);
    }

    // Makes every safe move, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        while (const Cards forced =
                   state.safe & ((state.columns & ~pinned(state)) | this->costs_no_turn(state))) {
            const Move move{first_index(forced), true};
            record(move);
            play(state, move);
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

private:
    // The cards that may leave their column, with any that lie on them, other than roots.
    [[nodiscard]] Cards parts(const State& state, Cards tops) const {
        const Rules& rules = this->setup().rules;
        if (rules.runs == Runs::kWhole) return 0;
        // With two spaces, expand.h can move any run a card at a time.
        const bool any_run = rules.runs == Runs::kAny ||
                             (!rules.spaces_from_waste && count(state.roots) <= kColumns - 2);
        const Cards cards = any_run ? state.columns : tops;
        if (shuffles_ == Shuffles::kAll) return cards;
        return cards & lying_on(state.next & state.columns, state);
    }

    // A run of all 26 kinds ends in its own first card's parent, but can't move on to itself.
    static void drop_loops(const State& state, Moves& moves) {
        for (Cards rest = moves.onto_low | moves.onto_high; rest; rest &= rest - 1) {
            const Cards card = first_of(rest);
            if (!(card & state.columns)) continue;
            Cards top = card;
            while (const Cards child = lying_on(top, state)) top = child;
            if (!(card & children(kinds_with_any(top)))) continue;
            (top & kLowTwins ? moves.onto_low : moves.onto_high) &= ~card;
        }
    }

    Shuffles shuffles_;
};

}  // namespace canfield
