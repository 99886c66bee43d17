// The states that a certificate lists, and their text.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <utility>

#include "proof/claim.h"
#include "rules/position.h"
#include "support/transposition_table.h"

namespace canfield {

// A state is listed once, with all the cards that it is ever needed with.
struct Listing {
    using Key = Placement;

    explicit Listing(const Placement& placement) : cards(placement) {}
    [[nodiscard]] const Key& key() const { return cards; }
    [[nodiscard]] bool covers(Cards reach) const { return !(reach & ~within_reach); }

    Placement cards;
    Cards within_reach = 0;
};

// Those of one game.
using Listings = TranspositionTable<Listing>;

// The checker would refuse the certificate.
struct TooLarge : std::exception {};

class Writer {
public:
    Writer(const Position& position, Budget& budget) : position_(&position), budget_(&budget) {}

    // Widens the claim to all that its state is listed with, and returns what it had before.
    Cards list(Claim& claim, Listings& listings) const {
        Listing& listing = listings[listings.find(claim.cards)];
        if (written_ + listings.entries().size() > kMaxStates) throw TooLarge();
        claim.within_reach |= listing.within_reach;
        return std::exchange(listing.within_reach, claim.within_reach);
    }

    void write(const std::string& game, Listings& listings) {
        written_ += listings.entries().size();
        for (const Listing& listing : listings.entries()) {
            const std::string line = game + ' ' + letters_of(listing) + '\n';
            budget_->take(line.size());
            text_ += line;
        }
    }

    std::string take_text() { return std::move(text_); }

private:
    static constexpr std::size_t kMaxStates = 5'000'000;

    [[nodiscard]] std::string letters_of(const Listing& listing) const {
        std::string letters(kPackSize, '.');
        const auto mark = [&](Cards cards, char letter) {
            for (; cards; cards &= cards - 1)
                letters[position_->names[first_index(cards)]] = letter;
        };
        mark(listing.cards.foundations, 'F');
        mark(listing.cards.columns, 'C');
        mark(listing.cards.roots, 'R');
        mark(listing.cards.on_high, 'S');
        mark(listing.within_reach, 'T');
        return letters;
    }

    const Position* position_;
    Budget* budget_;
    std::size_t written_ = 0;
    std::string text_;
};

}  // namespace canfield
