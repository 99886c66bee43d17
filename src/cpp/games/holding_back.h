// What every relaxation shares: free cards, which are held back until another card needs them.
//
// Only the first cards of the talon keep their order. The rest are free: playable at any time.
// Whatever is lost then is lost in the real game, and is far cheaper to prove, because a free card
// moves only when another card needs it to:
//
//  - as a connector: into a column, as part of a chain from a free slot down to the card in need;
//  - as a riser: to its foundation, to make way for a higher card.
#pragma once

#include <algorithm>

#include "games/level.h"
#include "packed/state.h"
#include "reductions/usual.h"
#include "rules/setup.h"

namespace canfield {

template <class Exact>
class HoldingBack : protected Exact {
public:
    using typename Exact::State;

    HoldingBack(const Setup& setup, const Switches& switches, Level level)
        : Exact(setup, switches, setup.talon.first(level.ordered)),
          ordered_count_(level.ordered),
          free_(setup.start.talon & ~setup.talon.first(level.ordered)),
          on_demand_(only_if(switches.on_demand, free_)),
          loose_(free_ ^ on_demand_),
          forget_names_(
              only_if(switches.on_demand && switches.forget_names && !level.keep_names, free_)) {}

protected:
    [[nodiscard]] Cards held_back() const { return on_demand_; }
    [[nodiscard]] Cards nameless() const { return forget_names_; }

    // Free cards that move of their own accord: none, unless holding back is switched off.
    [[nodiscard]] Cards loose(const State& state) const { return state.talon & loose_; }

    // The free cards that go up when they are safe.
    [[nodiscard]] Cards rising_freely(const State& state) const { return state.talon & free_; }

    [[nodiscard]] Cards connectors(const State& state) const { return state.talon & on_demand_; }

    // The cards that can go up once the risers below them have.
    [[nodiscard]] Cards next_on_demand(const State& state) const {
        return ~higher_in_suit(kAllCards & ~(state.foundations | risers(state)));
    }

    void keep_pointer_in_order(State& state) const {
        if constexpr (Exact::Variant::counted) {
            state.pointer = CountedPasses::within(state.pointer, count(this->ordered_talon(state)));
            const Places ordered = (Places{1} << ordered_count_) - 1;
            state.places = {state.places.waste & ordered, state.places.stock & ordered};
        }
        state.reach.cut_to(this->setup().talon, ordered_count_);
    }

    // Whether a goal short of the whole pack is met once the risers have followed.
    [[nodiscard]] bool scores(const State& state) const {
        const int goal = this->goal();
        if (goal == kPackSize) return false;
        const Cards up = (state.foundations | risers(state)) & next_on_demand(state);
        // Of two anonymous twins, only one is in the talon. The other holds up its suit.
        const Cards contested = kinds_with_both(up & state.anonymous);
        int total = count(up);
        if (total < goal) return false;
        for (const Cards colour : kColours) {
            const auto held_up = [&](Cards twins) {
                const Cards cards = contested & colour & twins;
                return count((cards | higher_in_suit(cards)) & up);
            };
            total -= std::min(held_up(kLowTwins), held_up(~kLowTwins));
        }
        return total >= goal;
    }

private:
    [[nodiscard]] Cards risers(const State& state) const {
        // Only real columns hold two twins that are both anonymous.
        const Cards anonymous = Exact::kHasRealColumns
                                    ? state.anonymous & kinds_with_any(state.talon)
                                    : state.anonymous;
        return (state.talon & on_demand_) | anonymous;
    }

    int ordered_count_;
    Cards free_;
    Cards on_demand_;
    Setting<typename Exact::Variant, Cards{0}> loose_;
    Cards forget_names_;
};

}  // namespace canfield
