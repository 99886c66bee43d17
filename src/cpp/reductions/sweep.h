// The sweep: all that could happen in the passes that are left, if no move used anything up.
//
// It goes once through the turns, and after each grows a few sets of cards until they stop growing.
// Whatever a win needs to do is in them, so if they fall short of the goal, the state is lost. They
// say nothing of play with an empty column and no reserve, so the sweep ends once that may come.
// docs/internals/restricted-rules.md has the argument. No twins may be anonymous.
#pragma once

#include "packed/links.h"
#include "packed/move.h"
#include "reductions/burial.h"
#include "rules/setup.h"
#include "support/compiler.h"

namespace canfield {

// The turn that a sweep starts from, and moves that would lose if made then, even without a turn.
struct SweepStart {
    Places stock = 0;
    int redeals = 0;
    Moves asleep;
};

template <class V>
class Sweep {
public:
    [[CANFIELD_NOINLINE, CANFIELD_FLATTEN]] static bool may_win(const Setup& setup,
                                                                const StateOf<V>& state,
                                                                const SweepStart& start) {
        Sweep sweep(setup, state, start.asleep);
        return sweep.may_get_a_space(start.stock, start.redeals) || count(sweep.up_) >= setup.goal;
    }

private:
    Sweep(const Setup& setup, const StateOf<V>& state, const Moves& asleep)
        : setup_(&setup),
          state_(&state),
          talon_(state.places.all()),
          blocking_(talon_),
          reserve_size_(state.reserve_size),
          asleep_(asleep),
          in_columns_(state.columns),
          up_(state.foundations) {
        if constexpr (V::linked) {
            may_hop_ = only_if(setup.rules.runs != Runs::kWhole, attached(state));
            hops_with_run_ = only_if(setup.rules.runs == Runs::kAny, kAllCards);
            uncovered_ = tops_of(state);
        } else {
            uncovered_ = free_slots<V>(state);
        }
        find_moves();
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
            const Cards in_hand = view | passed_;
            Cards entering = (in_hand | take_backs()) & fitting_ & ~in_columns_;
            const Cards rising = next_ & (in_hand | top | (uncovered_ & in_columns_));
            const Cards hopping = may_hop_ & fitting_ & (uncovered_ | hops_with_run_);
            Cards leaving_reserve = top & next_;
            if (!(entering | rising | hopping)) {
                if (asleep_.cards() && wake()) continue;
                playable_ = (fitting_ & ~in_columns_) | next_;
                const bool may_have_emptied = count(stuck()) < kColumns;
                if (!(only_if(may_have_emptied, kAllCards) | (top & fitting_))) return false;
                const bool has_room = has_room_for(top);
                if (has_room && !top) return true;
                leaving_reserve = only_if(has_room, top);
                // Any of the reserve's cards may have filled the column that came empty.
                entering = (only_if(may_have_emptied, passed_) | leaving_reserve) & ~in_columns_;
                if (!entering) return false;
            }
            passed_ |= leaving_reserve;
            reserve_size_ -= leaving_reserve != 0;
            in_columns_ |= entering;
            up_ |= rising;
            may_hop_ ^= hopping;
            uncover(entering, rising | hopping);
            find_moves();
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
    }

    void find_moves() {
        fitting_ = can_go_on<V>(slots()) & ~asleep_.to_column;
        next_ = next_up(up_) & ~asleep_.up;
    }

    // Wakes the moves that might not have been made just as well at the start. True if there are
    // any.
    bool wake() {
        const Cards gone = in_columns_ & up_;
        const Cards may_be_built = ~attached(*state_) | only_if(V::take_back, gone);
        const Cards left = kinds_with_any(gone);
        const Cards pairs = kinds_with_both(in_columns_);
        const Cards used = parents(kinds_with_any(in_columns_ & may_be_built & fitting_)) | left;
        Cards kinds = used & (pairs | parents(left) | only_if(V::take_back, left));
        Cards with_other_parent = 0;
        if constexpr (V::linked) {
            const Cards may_hop = only_if(setup_->rules.runs != Runs::kWhole, kAllCards);
            const Cards hops = kinds_with_any(uncovered_ | (in_columns_ & hops_with_run_)) &
                               can_go_on<V>(slots() & pairs) & may_hop;
            kinds |= hops | parents(hops);
            with_other_parent = children(pairs) & ~(state_->talon & may_hop);
        }
        const Moves woken{(kinds & in_columns_) | only_if(V::take_back, successors(in_columns_)),
                          children(kinds) | with_other_parent};
        if (!((asleep_.up & woken.up) | (asleep_.to_column & woken.to_column))) return false;
        asleep_ = asleep_.without(woken);
        find_moves();
        return true;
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

    // Whether the columns can hold the reserve's top, or a space, beside the cards that can't be
    // up.
    [[nodiscard]] bool has_room_for(Cards top) const {
        const Cards built = top & fitting_;
        const Cards staying = ((state_->columns | passed_) & ~up_) | built;
        return fewest_columns<V>(staying, in_columns_ | staying) + !built <= kColumns;
    }

    const Setup* setup_;
    const StateOf<V>* state_;
    Places talon_;
    Places blocking_;  // the places of the talon cards that can't have been played
    int reserve_size_;
    Moves asleep_;

    // Each set has the cards that may have been so, at some time.
    Cards passed_ = 0;  // taken from the reserve
    Cards in_columns_;
    Cards uncovered_ = 0;  // if the columns are a set, whole kinds
    Cards up_;

    Cards fitting_ = 0;
    Cards next_ = 0;
    Cards playable_ = 0;
    Cards may_hop_ = 0;  // among real columns, the cards that haven't yet
    Cards hops_with_run_ = 0;
};

}  // namespace canfield
