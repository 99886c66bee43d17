// What a relaxation keeps of the links, when the rules don't let a run hop.
//
// It keeps only what holds in every real game that a state stands for. An attached card lies on
// some card, so it is no root. With its link set it lies on a known twin, which is pinned under it.
// Wherever the real game might have had a choice, the link is left open or the card unattached.
#pragma once

#include "packed/move.h"
#include "packed/state.h"
#include "reductions/chains.h"

namespace canfield {

// The kinds with a card that can be uncovered. With a space, only attached cards are in the way.
template <class V>
constexpr Cards slots_to_uncover(const StateOf<V>& state) {
    if constexpr (V::linked) {
        if (has_space(state)) return slots_under<V>(state.columns, state.attached & state.columns);
    }
    return free_slots<V>(state);
}

// Drops what no longer holds or no longer matters. An anonymous card is attached as both twins.
template <class V>
constexpr void tidy_pins(StateOf<V>& state) {
    state.attached |= kinds_with_any(state.attached) & state.anonymous;
    state.attached &= state.columns | state.anonymous;
    const Cards unnamed = state.anonymous | children(state.anonymous);
    if constexpr (!V::take_back) {
        const Cards one_parent_left = children(kinds_with_any(state.foundations));
        state.links |= links_onto(state.attached & one_parent_left, state.columns);
    }
    state.links &= kinds_with_any(state.attached) & ~unnamed;
}

// Attaches the cards that `move` has put on others, and links those that had only one parent to
// go on. `connectors` are the cards that are still held back.
template <class V>
constexpr void pin_placed(StateOf<V>& state, const StateOf<V>& before, Move move, Cards filler,
                          Cards connectors) {
    const Cards moved_root = only_if(!move.up && before.reserve_size > 0, card_at(move.card));
    // Naming a twin changes which of the two the columns show, and places nothing.
    const Cards renamed = before.anonymous & ~kinds_with_both(state.columns);
    Cards placed = ((state.columns & ~before.columns & ~renamed) | moved_root) & ~filler;
    placed = only_if(!has_space(before), placed);
    // Two twins that were anonymous could be either way round, so they are attached as a pair.
    const Cards joined = before.anonymous & kinds_with_both(state.columns);
    state.attached = (state.attached | placed) & ~joined;
    state.attached |= joined & kinds_with_any(placed) & before.attached;

    const Cards slots = extend_slots<V>(free_slots<V>(state), connectors);
    const Cards twin_on_demand = children(slots) & kinds_with_any(connectors);
    const Cards with_a_choice = children(kinds_with_both(state.columns) | twin_on_demand);
    const Cards first_of_kind = state.attached & ~kinds_with_any(before.attached);
    state.links |= links_onto(first_of_kind & ~with_a_choice, state.columns);
    tidy_pins<V>(state);
}

// Frees the top cards that could move to their other parent or to a space. True if it freed any.
template <class V>
constexpr bool free_top_cards(StateOf<V>& state, Cards connectors) {
    const Links before = state;
    if (has_space(state)) {
        // With two spaces, any run can be moved a card at a time.
        const Cards tops = extend_slots<V>(free_slots<V>(state), connectors) & ~pinned(state);
        state.attached &= only_if(count(state.roots) == kColumns - 1, ~tops);
        state.links &= kinds_with_any(state.attached);
    }
    const Cards slots = extend_slots<V>(slots_to_uncover<V>(state), connectors);
    state.links &= ~kinds_with_any(state.attached & ~pinned(state) & slots & children(slots));
    return state.links != before.links || state.attached != before.attached;
}

}  // namespace canfield
