// The points on which the rules of the game differ.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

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

    // Whether the search has to try hops, one by one.
    [[nodiscard]] bool has_real_hops() const { return needs_links() && runs != Runs::kWhole; }

    bool operator==(const Rules&) const = default;
};

constexpr void require(bool condition, const char* fault) {
    if (!condition) throw std::invalid_argument(fault);
}

// From the six fields as users write them. Throws std::invalid_argument if one is wrong.
constexpr Rules checked_rules(int draw, std::optional<int> passes, std::string_view runs,
                              bool take_back, std::string_view base_cards,
                              std::string_view spaces) {
    require(draw >= 1 && draw <= 3, "no such draw");
    require(!passes || *passes >= 1, "no such passes");
    require(runs == "any" || runs == "whole" || runs == "top-or-whole", "no such runs");
    require(base_cards == "free" || base_cards == "foundation-only", "no such base_cards");
    require(spaces == "any" || spaces == "waste", "no such spaces");
    const Runs restricted = runs == "whole" ? Runs::kWhole : Runs::kTopOrWhole;
    return {draw,
            take_back,
            base_cards == "free",
            runs == "any" ? Runs::kAny : restricted,
            spaces == "waste",
            passes};
}

// The rules that change the state or the move generator, fixed at compile time.
template <bool FreeBase, bool TakeBack, bool Linked, bool Counted, bool Usual = false>
struct Variant {
    static constexpr bool free_base = FreeBase;
    static constexpr bool take_back = TakeBack;
    static constexpr bool linked = Linked;    // it matters which twin a card lies on
    static constexpr bool counted = Counted;  // the passes through the stock may run out
    static constexpr bool usual = Usual;      // draw 3, for a win, with every technique on

    using Unlinked = Variant<FreeBase, TakeBack, false, Counted>;
};

// Calls `action` with the variant of these rules.
template <bool Linked, bool Counted, bool Usual = false, class Action>
auto with_variant(const Rules& rules, Action action) {
    if (rules.free_base) {
        return rules.take_back ? action(Variant<true, true, Linked, Counted, Usual>())
                               : action(Variant<true, false, Linked, Counted, Usual>());
    }
    return rules.take_back ? action(Variant<false, true, Linked, Counted, Usual>())
                           : action(Variant<false, false, Linked, Counted, Usual>());
}

}  // namespace canfield
