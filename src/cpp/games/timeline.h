// A relaxation that keeps the limit on passes, for a stock that is turned one card at a time.
//
// No talon card is played of its own accord. One that could be played when it is turned up becomes
// an option instead: a connector if it could go to a column, a riser if it could go up. Options are
// used on demand, as in holding_back.h, and lapse when the real game can't be holding them. So the
// search chooses only when to turn on, and not which of the cards that it passes to play.
//
// The pointer counts places in the talon as it was at the start, so it stays put when cards leave.
#pragma once

#include <type_traits>

#include "games/column_relaxation.h"
#include "games/relaxation.h"

namespace canfield {

template <class V, bool Timed = false>
using RelaxationOf =
    std::conditional_t<V::linked, ColumnRelaxation<V, Timed>, Relaxation<V, Timed>>;

template <class V>
class Timeline : protected RelaxationOf<V, true> {
    using Base = RelaxationOf<V, true>;

public:
    using Base::kRelaxed, Base::kHasCycles, Base::kHasRealColumns, Base::setup, Base::start;
    using Base::ordered_talon, Base::passes, Base::progress, Base::in_turn;
    using typename Base::Variant, typename Base::State, typename Base::Moves;
    static constexpr bool kSubsumes = false;  // states with different options seldom compare

    Timeline(const Setup& setup, const Switches& switches)
        : Base(setup, switches, {}), talon_(&setup.talon), size_(count(setup.start.talon)) {}

    // `start` must have its whole talon in order.
    [[nodiscard]] State abstract(const State& start) const {
        State state = start;
        forget_names(state);
        const int waste_size = CountedPasses::waste_size(start.pointer);
        state.pointer = start.pointer - waste_size + talon_->turned(waste_size, start.talon);
        return state;
    }

    [[nodiscard]] auto key(const State& state) const {
        return widen(Base::key(state), {state.connectors, state.risers});
    }

    [[nodiscard]] Cards wanted_up(const State& state) const { return this->next_on_demand(state); }

    void play_out_wraps() { Base::play_out_wraps(); }

    [[nodiscard]] bool is_won(const State& state) const {
        return (!unplayed(state) && this->only_free_cards_matter(state)) || this->scores(state);
    }

    [[nodiscard]] bool is_hopeless(const State& state) const {
        if constexpr (V::linked) {
            if (this->is_locked(state)) return true;
        }
        return this->buries_a_card(state, unplayed(state), turned(state));
    }

    [[nodiscard]] Moves moves(const State& state) const {
        Moves moves = Base::moves(state);
        const bool may_redeal = this->passes().in_next_pass(state.pointer);
        const Cards to_come = ~only_if(!may_redeal, talon_->first(turned(state)));
        if (gains_of(state).cards() & to_come) moves.add(kTurnOn);
        return moves;
    }

    [[nodiscard]] static canfield::Moves first_choices(const canfield::Moves& moves,
                                                       const State& /*state*/) {
        return moves.among(kAllCards);
    }

    // Only the cautious game may count on a move that has failed to fail again with more options.
    [[nodiscard]] bool lets_moves_sleep() const { return this->setup().is_cautious(); }

    [[nodiscard]] Moves asleep_after(const Transition<State>& step, const Moves& failed) const {
        const auto& [before, move, after] = step;
        const Cards changed = (after.columns ^ before.columns) | (after.roots ^ before.roots) |
                              (after.foundations ^ before.foundations) |
                              (card_at(move.card) & kAllCards);
        const Cards new_connectors = after.connectors & ~before.connectors;
        const Cards slots = kinds_with_any(changed | parents(changed) | new_connectors);
        const Cards steps = this->connectors(after) & ~free_slots<V>(after);
        canfield::Moves asleep = unaffected_by(extend_slots<V>(slots, steps), failed, after);
        asleep.remove(kTurnOn);
        return failed.without(canfield::Moves(failed).without(asleep));
    }

    void play(State& state, Move move) const {
        if (move.card != kTurnOn.card) {
            Base::play(state, move);
            drop_lapsed_options(state);
            if (this->nameless()) forget_names(state);
            return;
        }
        const Cards wanted = gains_of(state).cards();
        do {
            if (turned(state) == size_) state.pointer += kPointersInAPass - size_;
            ++state.pointer;
        } while (!(talon_->at(turned(state) - 1) & wanted));
    }

    void settle(State& state) const {
        gain_options(state);
        for (;;) {
            const Cards foundations = state.foundations;
            const Cards anonymous = state.anonymous;
            Base::settle(state);
            if (state.foundations == foundations) return;
            // If a safe twin has been forced up, the real game may have the other in its place.
            state.connectors |= anonymous & ~state.anonymous;
            // A connector whose parent has been forced up rises too, so gains come before losses.
            gain_options(state);
            drop_lapsed_options(state);
        }
    }

private:
    // Turns the stock to the next card that gains an option. Its bit lies beyond the pack.
    static constexpr Move kTurnOn{kPackSize, true, kFromOwnPlace};

    static int turned(const State& state) { return CountedPasses::waste_size(state.pointer); }

    // An anonymous twin may be used for whatever the other may.
    void forget_names(State& state) const {
        const int pointer = state.pointer;
        state = Base::abstract(state);
        state.pointer = pointer;
        state.connectors |= kinds_with_any(state.connectors) & state.anonymous;
    }

    // The cards that the real game can't have played.
    static Cards unplayed(const State& state) {
        return state.talon & ~(state.anonymous | state.connectors | state.risers);
    }

    // The cards that the real game may have on top of the waste.
    [[nodiscard]] Cards on_view(const State& state) const {
        const Cards blocking = unplayed(state);
        Cards cards = 0;
        for (int place = turned(state); place > 0 && !(cards & blocking);) {
            cards |= talon_->at(--place);
        }
        return cards;
    }

    [[nodiscard]] Cards fits(const State& state) const {
        if (has_space(state)) return may_fill_space(V::free_base);
        return can_go_on<V>(extend_slots<V>(free_slots<V>(state), this->connectors(state)));
    }

    // The options that cards would gain if they were on view.
    [[nodiscard]] canfield::Moves gains_of(const State& state) const {
        return {may_be_in_talon(state) & this->next_on_demand(state) & ~state.risers,
                may_be_in_talon(state) & fits(state) & ~state.connectors};
    }

    [[gnu::noinline]] void gain_options(State& state) const {
        for (;;) {
            const canfield::Moves gains = gains_of(state);
            const Cards view = on_view(state);
            const Cards risers = gains.up & (view | state.connectors);
            const Cards connectors = gains.to_column & (view | only_if(V::take_back, state.risers));
            if (!(risers | connectors)) return;
            state.risers |= risers;
            state.connectors |= connectors | (kinds_with_any(connectors) & state.anonymous);
        }
    }

    [[gnu::noinline]] void drop_lapsed_options(State& state) const {
        // After the reserve, a connector may be in a space that a chain could make, or at the
        // bottom of a real column.
        const Cards fitting = fits(state);
        const bool may_have_space =
            state.reserve_size == 0 && (V::linked || (fitting & state.roots));
        state.connectors &= may_be_in_talon(state) & (may_have_space ? kAllCards : fitting);
        state.risers &= may_be_in_talon(state) & this->next_on_demand(state);
    }

    const Talon* talon_;
    int size_;
};

}  // namespace canfield
