// What a caller asks of the core: the rules of the game, and which techniques may be used on it.
#pragma once

#include <cstdint>
#include <optional>

namespace canfield {

// What may move from one column to another.
enum class Runs : std::uint8_t { kAny, kWhole, kTopOrWhole };

struct Rules {
    int draw = 3;
    bool take_back = false;
    bool free_base = false;  // base-rank cards are ordinary in the columns, so building wraps round
    Runs runs = Runs::kAny;
    bool spaces_from_waste = false;
    std::optional<int> passes;

    // Whether some rearrangement of the columns can't be made, or can't be undone.
    [[nodiscard]] bool needs_links() const { return runs != Runs::kAny || spaces_from_waste; }
};

// The rules that change the state or the move generator, fixed at compile time.
template <bool FreeBase, bool TakeBack, bool Linked = false, bool Counted = false>
struct Variant {
    static constexpr bool free_base = FreeBase;
    static constexpr bool take_back = TakeBack;
    static constexpr bool linked = Linked;    // it matters which twin a card lies on
    static constexpr bool counted = Counted;  // the passes through the stock may run out
};

// Calls `action` with the variant of these rules.
template <bool Linked, bool Counted, class Action>
auto with_variant(const Rules& rules, Action action) {
    if (rules.free_base) {
        return rules.take_back ? action(Variant<true, true, Linked, Counted>())
                               : action(Variant<true, false, Linked, Counted>());
    }
    return rules.take_back ? action(Variant<false, true, Linked, Counted>())
                           : action(Variant<false, false, Linked, Counted>());
}

// How much of the real game a relaxation keeps.
struct Level {
    int ordered = 0;          // how many stock cards keep their order
    bool keep_names = false;  // whether free cards that the real game has placed stay what they are
    bool pins = true;         // whether the limits on moving runs count: see pins.h
    bool timeline = false;    // whether free cards wait until they are turned: see timeline.h
};

// One switch per technique, for tests and ablations. No switch may change a verdict or a score.
struct Switches {
    bool safe_moves = true;
    bool pointer_dominance = true;
    bool spare_passes = true;
    bool relaxations = true;
    bool on_demand = true;
    bool forget_names = true;
    bool pins = true;
    bool timeline = true;
    bool burial = true;
    bool probes = true;
    bool suspects = true;
    bool back_off = true;
    bool deepening = true;
    bool move_order = true;
    bool guidance = true;
    bool take_backs_last = true;
};

}  // namespace canfield
