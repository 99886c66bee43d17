// Proves a loss that needs the real columns or the limit on passes, at one level.
//
// It lists the start, and every successor of a listed state that is neither covered nor a dead end.
// What is lost even at level 0, with no rule restricted, is left to that far smaller game. The
// states with the most redeals come first, as they may cover those with fewer.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "proof/level_prover.h"
#include "proof/listing.h"
#include "proof/restricted_game.h"

namespace canfield {

template <bool FreeBase>
class RestrictedProver {
public:
    RestrictedProver(const Setup& setup, int level, Budget& budget, Writer& writer)
        : game_(setup, level),
          redeals_(setup.start.redeals_left),
          budget_(&budget),
          writer_(&writer),
          easiest_(setup, budget, writer) {}

    // False if it comes to a win. Where passes are unlimited, it has then written nothing.
    bool prove() {
        if (game_.is_won(game_.start().cards)) return false;
        passes_.emplace_back(*budget_);
        if (!easiest_.takes_on(game_.start())) list(game_.start());
        while (list_all_that_is_needed()) {
            writer_->write(game_.name(redeals_), passes_.back());
            if (redeals_-- == 0) {
                easiest_.write();
                return true;
            }
            for (const Listing& listing : passes_.back().entries()) {
                const Cards later = game_.after_redeal(listing.cards) & ~listing.within_reach;
                game_.play_from_talon({listing.cards}, later, needed_);
            }
            passes_.emplace_back(*budget_);
        }
        return false;
    }

private:
    bool list_all_that_is_needed() {
        while (!needed_.empty() && budget_->spend_node()) {
            const Claim claim = needed_.back();
            needed_.pop_back();
            if (game_.is_won(claim.cards)) return false;
            if (is_covered(claim) || game_.is_dead_end(claim, redeals_)) continue;
            if (!easiest_.takes_on(claim)) list(claim);
        }
        return true;
    }

    bool is_covered(const Claim& claim) {
        return std::ranges::any_of(passes_, [&](Listings& pass) {
            const Listing* listing = pass.known(claim.cards);
            if (!listing) return false;
            const Cards in_hand_too =
                &pass == &passes_.back() ? 0 : game_.after_redeal(claim.cards);
            return listing->covers(claim.within_reach & ~in_hand_too);
        });
    }

    void list(Claim claim) {
        const Cards tried = writer_->list(claim, passes_.back());
        game_.play_from_talon(claim, claim.within_reach & ~tried, needed_);
        game_.play_others(claim, needed_);
    }

    RestrictedGame<FreeBase> game_;
    int redeals_;
    Budget* budget_;
    Writer* writer_;
    LevelProver<FreeBase> easiest_;
    std::deque<Listings> passes_;
    std::vector<Claim> needed_;
};

}  // namespace canfield
