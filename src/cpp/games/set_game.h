// The exact game with the columns as a set, for rules under which any run may move.
#pragma once

#include "games/game_base.h"

namespace canfield {

template <class V>
class SetGame : public GameBase<V> {
    using Base = GameBase<V>;

public:
    using State = StateOf<V>;
    using Moves = canfield::Moves;
    using Base::Base, Base::is_hopeless, Base::first_choices, Base::lets_moves_sleep;
    static constexpr bool kRelaxed = false;
    static constexpr bool kSubsumes = false;
    static constexpr bool kHasCycles = V::take_back;
    static constexpr bool kHasRealColumns = false;

    [[nodiscard]] static Key key(const State& state) { return {state, state.roots}; }

    [[nodiscard]] static int progress(const State& state) { return -yet_to_enter(state); }

    // This game's form of a state of a harder one.
    [[nodiscard]] static State abstract(State state) {
        merge_columns(state);
        return state;
    }

    [[nodiscard]] bool is_won(const State& state) const {
        return Base::is_won(state) || this->is_home(state);
    }

    [[nodiscard]] Moves moves(const State& state) const {
        if (has_space(state)) return moves_with_space(state, state.next, 0);
        const Cards slots = free_slots<V>(state);
        const Cards fits = can_go_on<V>(slots);
        const Cards in_hand = this->at_hand(state);
        return {state.next & (in_hand | (state.columns & slots)),
                fits & (in_hand | state.roots | this->take_backs(state)) & ~state.safe};
    }

    // For when every talon card is at hand: whether a card can go up, or on another as a new card
    // or a root.
    [[nodiscard]] bool allows(const State& state, Move move) const {
        const Cards in_hand = state.talon | this->setup().reserve_top(state);
        const Cards slots = free_slots<V>(state);
        const Cards exposed = state.columns & (slots | only_if(has_space(state), kAllCards));
        return Moves{state.next & (in_hand | exposed),
                     can_go_on<V>(slots) & (in_hand | state.roots)}
            .contains(move);
    }

    [[nodiscard]] Moves asleep_after(const Transition<State>& step, const Moves& failed) const {
        return unaffected_by(step.slots_used(0), failed, step.after).without(this->woken_by(step));
    }

    void play(State& state, Move move) const {
        const Cards card = card_at(move.card);
        this->turn_to(state, move.card);
        if (move.up) {
            send_up(state, card);
        } else {
            this->lift_to_column(state, card);
            merge_columns(state);
        }
    }

    // Makes every safe move, unless the state is home first, and tells `record` of each.
    template <class Record>
    void settle(State& state, Record record) const {
        for (;;) {
            const Cards in_hand = this->costs_no_turn(state);
            if (!(state.safe & (state.columns | in_hand))) return;
            const Cards forced = state.safe & ((state.columns & free_slots<V>(state)) | in_hand);
            if (!forced || this->is_home(state)) return;
            record(Move{first_index(forced), true});
            if constexpr (V::counted) this->turn_to(state, first_index(forced));
            send_up(state, first_of(forced));
        }
    }

    void settle(State& state) const {
        settle(state, [](Move) {});
    }

protected:
    // An empty column takes any card, and uncovers any by taking the run that lies on it.
    [[nodiscard]] Moves moves_with_space(const State& state, Cards next, Cards also_in_hand) const {
        const Cards in_hand = this->at_hand(state) | also_in_hand;
        return {next & (in_hand | state.columns | state.anonymous),
                may_fill_space(V::free_base) & (in_hand | this->take_backs(state)) & ~state.safe};
    }

    void send_up(State& state, Cards card) const {
        this->lift_to_foundation(state, card);
        merge_columns(state);
    }

    static void merge_columns(State& state) {
        if (state.reserve_size == 0) state.roots = fewest_roots<V>(state.columns);
    }
};

}  // namespace canfield
