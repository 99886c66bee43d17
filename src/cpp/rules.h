// What a caller asks of the core: the rules of the game, and which techniques may be used on it.
#pragma once

namespace canfield {

// The rules that the core covers. Any run may move, any card may fill a space, and the stock may
// be gone through any number of times.
struct Rules {
    int draw = 3;
    bool take_back = false;
    bool free_base = false;  // base-rank cards are ordinary in the columns, so building wraps round
};

// The two rules that change the move generator, fixed at compile time.
template <bool FreeBase, bool TakeBack>
struct Variant {
    static constexpr bool free_base = FreeBase;
    static constexpr bool take_back = TakeBack;
};

// Calls `action` with the variant of these rules.
template <class Action>
auto with_variant(const Rules& rules, Action action) {
    if (rules.free_base) {
        return rules.take_back ? action(Variant<true, true>()) : action(Variant<true, false>());
    }
    return rules.take_back ? action(Variant<false, true>()) : action(Variant<false, false>());
}

// One switch per technique, for tests and ablations. No switch may change a verdict.
struct Switches {
    bool safe_moves = true;
    bool pointer_dominance = true;
    bool relaxations = true;
    bool on_demand = true;
    bool forget_names = true;
    bool suspects = true;
    bool back_off = true;
    bool deepening = true;
    bool move_order = true;
    bool guidance = true;
    bool take_backs_last = true;
};

}  // namespace canfield
