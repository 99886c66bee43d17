// The sweep: all that could happen in the passes that are left, if no move used anything up.
//
// It goes once through the turns, and after each grows a few sets of cards until they stop growing.
// Whatever real play can do is in them, so if they fall short of the goal, the state is lost. They
// say nothing of play with an empty column and no reserve, so the sweep ends once that may come.
// docs/internals/restricted-rules.md has the argument. No twins may be anonymous.
#pragma once

#include "packed/links.h"
#include "reductions/chains.h"
#include "rules/setup.h"
#include "support/compiler.h"

namespace canfield {

template <class V>
class Sweep {
public:
    // Whether the state may be won by a player who first turns to leave `stock` and `redeals`.
    [[CANFIELD_NOINLINE, CANFIELD_FLATTEN]] static bool may_win(const Setup& setup,
                                                                const StateOf<V>& state,
                                                                Places stock, int redeals) {
        Sweep sweep(setup, state);
        return sweep.may_get_a_space(stock, redeals) || count(sweep.up_) >= setup.goal;
    }

private:
    Sweep(const Setup& setup, const StateOf<V>& state)
        : setup_(&setup),
          state_(&state),
          talon_(state.places.all()),
          blocking_(talon_),
          reserve_size_(state.reserve_size),
          in_columns_(state.columns),
          roots_(state.roots),
          up_(state.foundations),
          next_(state.next) {
        if constexpr (V::linked) {
            may_hop_ = only_if(setup.rules.runs != Runs::kWhole, attached(state));
            hops_with_run_ = only_if(setup.rules.runs == Runs::kAny, kAllCards);
            uncovered_ = tops_of(state);
        } else {
            uncovered_ = free_slots<V>(state);
        }
        fitting_ = can_go_on<V>(slots());
    }

    bool may_get_a_space(Places stock, int redeals) {
        const int draw = setup_->rules.draw;
        if (grow(talon_ ^ stock)) return true;
        if (draw == 1 && go_through<1>(stock)) return true;
        if (draw == 2 && go_through<2>(stock)) return true;
        if (draw == 3 && go_through<3>(stock)) return true;
        for (; redeals > 0; --redeals) {
            if (draw == 1 ? go_through<1>(talon_) : go_through_again(draw)) return true;
        }
        return false;
    }

    // Only the top card is tried: if one under it could be played, it could have been before.
    template <int Draw>
    bool go_through(Places stock) {
        while (stock) {
            Places top = 0;
            for (int card = 0; card < Draw; ++card) {
                top = stock ? stock : top;
                stock &= stock - 1;
            }
            const bool is_playable = setup_->talon.at(first_index(top)) & playable_;
            if (is_playable && grow(talon_ ^ stock)) return true;
        }
        return false;
    }

    // Each card that is gone brings the later ones a place forward, so they may come up instead.
    bool go_through_again(int draw) {
        const Places gone = talon_ & ~blocking_;
        int may_shift = 0;
        int past_a_turn = 0;
        for (Places stock = talon_; stock;) {
            const Places place = first_of(stock);
            stock ^= place;
            past_a_turn = past_a_turn + 1 == draw ? 0 : past_a_turn + 1;
            const bool may_come_up = past_a_turn <= may_shift || !stock;
            if (may_come_up && (on_view(talon_ ^ stock) & playable_) && grow(talon_ ^ stock))
                return true;
            may_shift += (place & gone) != 0;
        }
        return false;
    }

    // Grows the sets while these places are the waste. True if it finds a space.
    bool grow(Places waste) {
        Cards view = on_view(waste);
        int blocker = first_blocking(waste);
        for (;;) {
            const Cards top = setup_->reserve[reserve_size_];
            const Cards in_hand = view | passed_ | top;
            Cards entering = (in_hand | take_backs()) & fitting_ & ~in_columns_;
            const Cards rising = next_ & (in_hand | (uncovered_ & in_columns_));
            const Cards hopping = may_hop_ & fitting_ & (uncovered_ | hops_with_run_);
            Cards leaving_reserve = top & (fitting_ | next_);
            if (!(entering | rising | hopping | leaving_reserve)) {
                playable_ = (fitting_ & ~in_columns_) | next_;
                if (count(stuck()) >= kColumns) return false;
                // A column may have come empty, and any of the reserve's cards may have filled it.
                // That holds however crowded the later ones are.
                roots_ |= passed_;
                const bool has_room = count(stuck()) + count(crowded()) < kColumns;
                if (has_room && !top) return true;
                leaving_reserve = only_if(has_room, top);
                roots_ |= leaving_reserve;
                entering = roots_ & ~in_columns_;
                if (!entering) return false;
            }
            passed_ |= leaving_reserve;
            reserve_size_ -= leaving_reserve != 0;
            in_columns_ |= entering;
            up_ |= rising;
            next_ = next_up(up_);
            may_hop_ ^= hopping;
            uncover(entering, rising | hopping);
            if (setup_->talon.at(blocker) & (entering | rising)) {
                blocking_ &= ~(Places{1} << blocker);
                blocker = first_blocking(waste);
                view = on_view(waste);
            }
        }
    }

    void uncover(Cards entering, Cards leaving) {
        if constexpr (V::linked) {
            uncovered_ |= entering;
            if (leaving & state_->columns) uncovered_ |= lying_under(leaving, *state_);
        } else {
            uncovered_ |= kinds_with_any(entering | parents(leaving & attached(*state_)));
        }
        fitting_ = can_go_on<V>(slots());
    }

    [[nodiscard]] Cards slots() const {
        return V::linked ? kinds_with_any(uncovered_) : uncovered_;
    }

    [[nodiscard]] int first_blocking(Places waste) const {
        return last_index((waste & blocking_) | 1);
    }

    // The waste, from its top down to the first card that can't be gone.
    [[nodiscard]] Cards on_view(Places waste) const {
        const Talon& talon = setup_->talon;
        return state_->talon & talon.as_far_as(waste) & ~talon.first(first_blocking(waste));
    }

    // A card that was up at the start must first have the next one taken off it.
    [[nodiscard]] Cards take_backs() const {
        if constexpr (!V::take_back) return 0;
        return up_ & ~kBaseRank & ~predecessors(state_->foundations & ~kBaseRank & ~in_columns_);
    }

    // The cards that must each be the root of a column.
    [[nodiscard]] Cards stuck() const { return (state_->roots | passed_) & ~(fitting_ | up_); }

    // One of each pair of twins that must both be in the columns, where only one parent can be.
    [[nodiscard]] Cards crowded() const {
        const Cards pairs = kinds_with_both(in_columns_);
        const Cards may_be_both_in = extend_slots<V>(pairs & kinds_with_any(roots_), pairs);
        const Cards staying = kinds_with_both((state_->columns | passed_) & ~up_);
        return staying & fitting_ & ~children(may_be_both_in) & kLowTwins;
    }

    const Setup* setup_;
    const StateOf<V>* state_;
    Places talon_;
    Places blocking_;  // the places of the talon cards that can't have been played
    int reserve_size_;

    // Each set has the cards that may have been so, at some time.
    Cards passed_ = 0;  // taken from the reserve
    Cards in_columns_;
    Cards roots_;
    Cards uncovered_ = 0;  // if the columns are a set, whole kinds
    Cards up_;

    Cards fitting_ = 0;
    Cards next_;
    Cards playable_ = 0;
    Cards may_hop_ = 0;  // among real columns, the cards that haven't yet
    Cards hops_with_run_ = 0;
};

}  // namespace canfield
