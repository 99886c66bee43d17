// What a fair player knows: the table without the cards that lie face down.
//
// A position splits into a View and a FaceDown. Players are given only the first, so they can't
// peek. Cards cross from one to the other in `View::look`, as the game turns them up.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "rules/cards.h"
#include "rules/position.h"
#include "rules/rules.h"

namespace canfield::fair {

constexpr std::uint8_t kNoCard = 63;  // its bit lies beyond the pack

// A card's move to its foundation (0) or a column (1 to 4), after any turns that bring it up.
struct Step {
    std::uint8_t card = kNoCard;
    std::uint8_t target = 0;

    static Step of(int card, int target) {
        return {static_cast<std::uint8_t>(card), static_cast<std::uint8_t>(target)};
    }

    [[nodiscard]] bool is_turn() const { return card == kNoCard; }
    auto operator<=>(const Step&) const = default;
};
constexpr Step kTurn{};  // a draw of cards that have not been seen
using Steps = std::vector<Step>;

// The unseen cards in their real order, or in a guessed one. Each pile is turned up from its top.
struct FaceDown {
    FaceDown() = default;
    explicit FaceDown(const Position& position);

    Pile reserve;
    Pile stock;
};

struct View {
    // The waste has been seen, and after a redeal so has the stock. `played_by` must outlive this.
    View(const Position& position, const Rules& played_by);

    [[nodiscard]] bool is_won() const { return foundations == kAllCards; }
    [[nodiscard]] bool hides_stock() const { return talon_seen < talon_size; }
    [[nodiscard]] Cards in_columns() const {
        return columns[0] | columns[1] | columns[2] | columns[3];
    }
    [[nodiscard]] Cards root_cards() const { return set_of(roots); }
    [[nodiscard]] Cards top_cards() const { return set_of(tops); }
    [[nodiscard]] Cards reserve_card() const { return card_at(reserve_top) & kAllCards; }

    // The cards that may go on one of `cards`.
    [[nodiscard]] Cards fitting(Cards cards) const {
        const Cards kinds = kinds_with_any(cards);
        return rules->free_base ? can_go_on<Variant<true, false>>(kinds)
                                : can_go_on<Variant<false, false>>(kinds);
    }

    // The talon's cards that can be brought up without turning an unseen one.
    [[nodiscard]] Cards reachable() const;

    // The cards that can go up at once and will never be missed.
    [[nodiscard]] Cards safe_moves() const;

    // Whether the last step has turned up a card that has yet to be looked at.
    [[nodiscard]] bool awaits_card() const {
        return (reserve_size > 0 && reserve_top == kNoCard) || talon_seen < waste_size;
    }

    // The step must be legal. Its moves are added to `record`, with cards as ring indices.
    void play(Step step, Solution* record = nullptr);

    void look(FaceDown& face_down);

    // The whole position, if the unseen cards lie as guessed. Its base rank is the ace.
    [[nodiscard]] Position with(const FaceDown& guess) const;

    const Rules* rules;
    Cards foundations = 0;
    Cards unseen = 0;  // as a set, which anyone can work out
    Cards talon_cards = 0;
    std::array<Cards, kColumns> columns{};
    std::array<std::uint8_t, kColumns> roots{};
    std::array<std::uint8_t, kColumns> tops{};
    std::array<std::uint8_t, kPackSize> below{};  // for each card in a column
    std::array<std::uint8_t, kMaxStock> talon{};  // as in Position, as far as it has been seen
    std::uint8_t reserve_top = kNoCard;
    int reserve_size = 0;
    int talon_size = 0;
    int talon_seen = 0;
    int waste_size = 0;
    int redeals_left = 0;  // never falls if there is no limit

private:
    static Cards set_of(const std::array<std::uint8_t, kColumns>& cards) {
        return (card_at(cards[0]) | card_at(cards[1]) | card_at(cards[2]) | card_at(cards[3])) &
               kAllCards;
    }

    void turn_to(int size, Solution* record);
    void take_from_talon(std::uint8_t card, Solution* record);
    std::uint8_t take_from_reserve();
    Cards take_from_column(int column, int card);
    void put(int column, std::uint8_t first, std::uint8_t last, Cards run);
};

constexpr int kDraw = kRedeal - 1;

}  // namespace canfield::fair
