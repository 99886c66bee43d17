// An easier game that keeps the real columns, and puts off only the names of free twins.
//
// A place in a column holds a card or, while both twins are free and neither is up, just a kind.
// Such a place is anonymous. The state shows one of the twins there, and swaps them if need be.
// In some endgames the places of other twins are made anonymous too.
#pragma once

#include "games/column_game.h"
#include "games/holding_back.h"

namespace canfield {

template <class V>
class ColumnRelaxation : protected HoldingBack<ColumnGame<V>> {
    using Base = HoldingBack<ColumnGame<V>>;

public:
    using Base::kHasCycles, Base::kHasRealColumns, Base::setup, Base::start, Base::ordered_talon;
    using Base::lets_moves_sleep, Base::in_turn, Base::asleep_after;
    using Base::passes, Base::is_hopeless, Base::first_choices, Base::progress;
    using typename Base::Variant, typename Base::State, typename Base::Moves;
    static constexpr bool kRelaxed = true;
    static constexpr bool kSubsumes = true;

    ColumnRelaxation(const Setup& setup, const Switches& switches, Level level)
        : Base(setup, switches, level) {}

    // Two spaces nearly always take a wrapped column apart, and it is dear to make sure.
    void play_out_wraps() { plays_out_wraps_ = true; }

    [[nodiscard]] State abstract(State state) const {
        this->keep_pointer_in_order(state);
        state.anonymous |=
            kinds_with_any(state.columns) & kinds_with_both(this->nameless() & ~state.foundations);
        return Base::abstract(state);
    }

    // The cautious game doesn't tell states apart by their links, or by their free cards in runs.
    // The hasty one doesn't even by which twin has been played.
    [[nodiscard]] WideKey key(const State& state) const {
        if (V::counted && this->setup().is_hasty() && state.reserve_size > 0 &&
            this->ordered_talon(state)) {
            return key_by_kinds(state);
        }
        const Cards ignored = only_if(this->setup().is_cautious(), kAllCards);
        canfield::State told_apart = state;
        told_apart.columns &= ~(ignored & this->held_back() & ~state.roots);
        return {Key(told_apart, state.roots),
                (state.crossed & ~ignored & kLowTwins) | (state.anonymous & ~kLowTwins)};
    }

    [[nodiscard]] bool is_won(const State& state) const {
        return (!this->ordered_talon(state) && only_free_cards_matter(state)) ||
               this->scores(state);
    }

    [[nodiscard]] Cards wanted_up(const State& state) const { return this->next_on_demand(state); }

    [[nodiscard]] Moves moves(const State& state) const {
        const Cards next = this->next_on_demand(state);
        return this->moves_with(state, next, this->connectors(state), this->loose(state));
    }

    void play(State& state, Move move) const {
        const bool is_cautious_hop = this->setup().is_cautious() && !move.up;
        const Cards uncovered = is_cautious_hop ? lying_under(card_at(move.card), state) : 0;
        make(state, move);
        if (uncovered) send_up_at_once(state, uncovered);
    }

    void settle(State& state) const {
        make_safe_moves(state);
        if (state.anonymous && this->may_deadlock(state) && this->moves_only_whole_columns()) {
            force_names(state);
        }
        if (plays_out_wraps_ && this->nameless()) forget_names_in_endgame(state);
        show_in_one_way(state);
    }

protected:
    [[nodiscard]] bool only_free_cards_matter(const State& state) const {
        if (state.reserve_size > 0) return false;
        if (!V::free_base || !has_wrap(state)) return true;
        if (!spaces_unwrap()) return false;
        const int spaces = kColumns - count(state.roots);
        return spaces > count_wraps(state) || (spaces >= 2 && !plays_out_wraps_);
    }

private:
    // Whether a space can take the top of a column that wraps.
    [[nodiscard]] bool spaces_unwrap() const {
        return !this->moves_only_whole_columns() && !this->setup().rules.spaces_from_waste;
    }

    [[nodiscard]] static WideKey key_by_kinds(canfield::State state) {
        state.columns = tally(state.columns);
        return {Key(state, 0), tally(state.roots) | static_cast<Cards>(state.reserve_size)
                                                        << kPackSize};
    }

    // With the risers or the connectors that it needs.
    void make(State& state, Move move) const {
        if (move.up) {
            if (move.target == kFromTwinsPlace)
                swap_twins(state, kinds_with_any(card_at(move.card)));
            state.anonymous &= ~kinds_with_any(card_at(move.card));
            if (const Cards lower = kLowerInSuit[move.card] & ~state.foundations) {
                if (const Cards placed = lower & state.columns) {
                    swap_twins(state, kinds_with_any(placed));
                }
                state.anonymous &= ~kinds_with_any(lower);
                state.talon ^= lower;
                state.foundations |= lower;
            }
        } else if (Cards& run = state.runs[move.target]; run) {
            const Cards top = run & tops_of(state);
            const int parent = parent_index(move.card);
            if (!(kinds_with_any(top) & card_at(parent))) {
                const Cards connectors = this->connectors(state);
                const Cards chain = chain_to<V>(parent, kinds_with_any(top));
                const Cards placed = one_of_each_kind(connectors) & chain;
                state.anonymous |= kinds_with_both(connectors) & chain;
                state.talon ^= placed;
                state.columns |= placed;
                run |= placed;
                link(state, placed, placed | top);
            }
        }
        Base::play(state, move);
    }

    void send_up_at_once(State& state, Cards top) const {
        const Cards next = this->next_on_demand(state);
        if (top & next) {
            make(state, {first_index(top), true, kFromOwnPlace});
        } else if (const Cards twin = twins_of(top) & next & state.anonymous) {
            make(state, {first_index(twin), true, kFromTwinsPlace});
        }
    }

    // Whether wrapped columns come apart turns on the cards that they bury, and hardly on others.
    void forget_names_in_endgame(State& state) const {
        if (!V::free_base || state.reserve_size > 0 || count_wraps(state) < 2 || !spaces_unwrap()) {
            return;
        }
        Cards others = state.columns;
        for (const Cards run : state.runs) {
            if (wraps(run, state.roots)) others &= ~Wrap(run, state.roots).below;
        }
        state.anonymous |= kinds_with_both(others);
    }

    void make_safe_moves(State& state) const {
        for (;;) {
            const Cards top = this->setup().reserve_top(state) | this->safe_waste_top(state);
            const Cards free = this->rising_freely(state);
            const Cards safe = state.safe & (state.columns | top | free);
            if (!safe) return;
            if (const Cards from_talon = safe & free & ~state.anonymous) {
                state.talon ^= from_talon;
                this->set_foundations(state, state.foundations | from_talon);
                continue;
            }
            const Cards tops = tops_of(state);
            const Cards half_placed = state.anonymous & kinds_with_any(state.talon);
            const Cards exposed = (tops & ~state.anonymous) | (kinds_with_any(tops) & half_placed);
            const Cards card = first_of(safe & (exposed | top));
            if (!card) return;
            const bool shown_in_talon = card & state.anonymous & state.talon;
            make(state,
                 {first_index(card), true, shown_in_talon ? kFromTwinsPlace : kFromOwnPlace});
        }
    }

    // So that states which differ only in how their anonymous twins are shown have one key.
    static void show_in_one_way(State& state) {
        if (const Cards high = state.anonymous & kinds_with_any(state.talon & kLowTwins)) {
            swap_twins(state, high);
        }
        const Cards pairs = state.anonymous & kinds_with_both(state.columns);
        // A swap passes the crossing on round the ring, at most as far as a base card that is up.
        while (const Cards crossed = state.crossed & pairs) {
            swap_twins(state, kinds_with_any(first_of(crossed)));
        }
    }

    bool plays_out_wraps_ = false;
};

}  // namespace canfield
