// The games of a certificate that keep the real columns, count the passes, or both.
//
// Like those of proof_game.h, they must have the same moves as the checker's, so they use none of
// the solver's reductions. docs/internals/lemmas.md defines them.
#pragma once

#include <string>
#include <vector>

#include "proof/claim.h"
#include "proof/dead_ends.h"
#include "rules/setup.h"

namespace canfield {

template <bool FreeBase>
class RestrictedGame {
public:
    using Claims = std::vector<Claim>;

    // If the rules limit the passes, the level must be the exact one.
    RestrictedGame(const Setup& setup, int level)
        : setup_(&setup),
          level_(level),
          is_linked_(setup.rules.needs_links()),
          ordered_(setup.talon.first(level)),
          free_(setup.start.talon & ~ordered_) {
        for (const Cards card : setup.reserve) reserve_ |= card;
    }

    [[nodiscard]] std::string name(int redeals) const {
        const std::string passes = setup_->rules.passes ? '/' + std::to_string(redeals) : "";
        return std::to_string(level_) + passes + (is_linked_ ? "*" : "");
    }

    [[nodiscard]] Claim start() const {
        const Board& board = setup_->start;
        return {as_written({board.foundations, board.in_columns(), board.roots, board.on_high}),
                within_reach_of(ordered_, board.waste_size)};
    }

    [[nodiscard]] bool is_won(const Placement& cards) const {
        return !cards.columns && (cards.foundations | free_) == kAllCards;
    }

    [[nodiscard]] bool is_dead_end(const Claim& claim, int redeals) const {
        const Placement& cards = claim.cards;
        if (setup_->rules.runs == Runs::kWhole && is_deadlocked(cards, anonymous(cards)))
            return true;
        return setup_->rules.passes && PlainSweep<V>(*setup_, cards, reserve_size(cards))
                                           .fails(claim.within_reach, redeals);
    }

    [[nodiscard]] Cards after_redeal(const Placement& cards) const {
        return within_reach_of(ordered(cards), 0);
    }

    // Adds what follows from moving one of these talon cards.
    void play_from_talon(const Claim& claim, Cards in_hand, Claims& next) const {
        build(claim, in_hand, next);
        send_up(claim, in_hand, false, next);
    }

    // Adds what follows from moving any card that is not in the talon.
    void play_others(const Claim& claim, Claims& next) const {
        const Placement& cards = claim.cards;
        const Rules& rules = setup_->rules;
        Cards movable = reserve_top(cards) | cards.roots |
                        only_if(rules.take_back, foundation_tops(cards.foundations));
        if (rules.has_real_hops())
            movable |= rules.runs == Runs::kAny ? cards.columns : cards.tops();
        build(claim, movable, next);
        send_up(claim, reserve_top(cards), true, next);
    }

private:
    using V = Variant<FreeBase, true, false, false>;

    [[nodiscard]] Cards ordered(const Placement& cards) const { return ordered_ & unplayed(cards); }
    [[nodiscard]] Cards waiting(const Placement& cards) const { return free_ & unplayed(cards); }
    static Cards unplayed(const Placement& cards) { return ~(cards.foundations | cards.columns); }

    [[nodiscard]] Cards anonymous(const Placement& cards) const {
        return kinds_with_both(free_ & ~cards.foundations);
    }

    [[nodiscard]] int reserve_size(const Placement& cards) const {
        return count(reserve_ & unplayed(cards));
    }

    [[nodiscard]] Cards reserve_top(const Placement& cards) const {
        return setup_->reserve[reserve_size(cards)];
    }

    [[nodiscard]] Cards within_reach_of(Cards left, int waste_size) const {
        const Rules& rules = setup_->rules;
        const Places places = within_reach(rules.draw, waste_size, count(left), !rules.passes);
        return setup_->talon.cards_at(places, left, left);
    }

    [[nodiscard]] Placement as_written(Placement cards) const {
        if (!is_linked_) {
            return {cards.foundations, cards.columns, only_if(reserve_top(cards), cards.roots)};
        }
        const auto high_alone = [](Cards some) {
            return kinds_with_any(some >> 1 & ~some & kLowTwins);
        };
        while (const Cards misnamed =
                   anonymous(cards) & (high_alone(cards.roots) | high_alone(cards.columns) |
                                       high_alone(cards.columns & ~cards.on_high))) {
            cards = cards.exchanged(misnamed);
        }
        return cards;
    }

    static bool has_space(const Placement& cards) {
        return !cards.roots && count(fewest_roots<V>(cards.columns)) < kColumns;
    }

    // The cards in the columns that nothing need lie on.
    [[nodiscard]] Cards uncovered(const Placement& cards) const {
        if (is_linked_) return cards.tops();
        const Cards roots = cards.roots ? cards.roots : fewest_roots<V>(cards.columns);
        const Cards slots = slots_under<V>(cards.columns, cards.columns & ~roots);
        return has_space(cards) ? cards.columns : cards.columns & slots;
    }

    // A card takes up with it those below it in its suit, which must all be waiting.
    void send_up(const Claim& claim, Cards in_hand, bool from_columns, Claims& next) const {
        for (Cards lowest = next_up(claim.cards.foundations); lowest; lowest &= lowest - 1) {
            Placement cards = claim.cards;
            for (Cards card = first_of(lowest); card; card = successors(card) & ~kBaseRank) {
                const auto try_in = [&](const Placement& named) {
                    if (card & (in_hand | only_if(from_columns, uncovered(named)))) {
                        next.push_back(after({named, claim.within_reach}, card, kUp));
                    }
                };
                try_in(cards);
                if (card & anonymous(cards)) {
                    const Placement other = cards.exchanged(kinds_with_any(card));
                    try_in(other);
                    if (card & cards.columns) cards = other;
                }
                if (!(card & waiting(cards))) break;
                cards.foundations |= card;
            }
        }
    }

    void build(const Claim& claim, Cards movable, Claims& next) const {
        const Placement& cards = claim.cards;
        const auto put = [&](const Claim& from, Cards some, Cards target) {
            for (; some; some &= some - 1) next.push_back(after(from, first_of(some), target));
        };
        movable &= may_fill_space(FreeBase);
        if (!is_linked_) {
            const Cards fit = can_go_on<V>(kinds_with_any(uncovered(cards)));
            return put(claim, has_space(cards) ? movable : movable & fit, kAnywhere);
        }
        if (count(cards.roots) < kColumns) {
            const Cards from_waste = ordered(cards) | can_go_on<V>(kinds_with_any(waiting(cards)));
            put(claim,
                movable & ~cards.roots & (setup_->rules.spaces_from_waste ? from_waste : kAllCards),
                kSpace);
        }
        for (Cards tops = cards.tops(); tops; tops &= tops - 1) {
            const Cards others = movable & ~cards.column_of(first_of(tops));
            Claim chained = claim;
            for (Cards top = first_of(tops); top;) {
                const Cards fitting = can_go_on<V>(kinds_with_any(top));
                put(chained, others & fitting, top);
                const Cards connector = first_of(fitting & waiting(chained.cards));
                chained.cards.columns |= connector;
                chained.cards.on_high |= only_if(top & ~kLowTwins, connector);
                top = connector;
            }
        }
    }

    // Where a card may go, other than on another.
    static constexpr Cards kUp = 0;
    static constexpr Cards kAnywhere = card_at(kPackSize);
    static constexpr Cards kSpace = card_at(kPackSize + 2);

    [[nodiscard]] Claim after(Claim claim, Cards card, Cards target) const {
        Placement& cards = claim.cards;
        if (const Cards left = ordered(cards); card & left) {
            const int place = setup_->talon.place_of(first_index(card), left);
            claim.within_reach = within_reach_of(left ^ card, place);
        }
        const Cards filler = only_if(card & cards.roots, reserve_top(cards));
        cards =
            as_written({(cards.foundations & ~card) | only_if(target == kUp, card),
                        (cards.columns & ~card) | only_if(target != kUp, card) | filler,
                        (cards.roots & ~card) | only_if(target == kSpace, card) | filler,
                        (cards.on_high & ~card) | only_if(target & kAllCards & ~kLowTwins, card)});
        return claim;
    }

    const Setup* setup_;
    int level_;
    bool is_linked_;
    Cards ordered_;
    Cards free_;
    Cards reserve_ = 0;
};

}  // namespace canfield
