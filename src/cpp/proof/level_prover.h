// Proves a loss where any run may move, any card may fill a space, and the passes are unlimited.
//
// The searches only say which states are lost. The certificate is then gathered from the hardest
// level down: a state that the proof needs is handed to the next easier level if it is lost there,
// and is otherwise listed, which makes the proof need its successors. So no listed state can be
// spared, and nothing that a search does to save time gets into the certificate.
#pragma once

#include <memory>
#include <vector>

#include "proof/listing.h"
#include "proof/proof_game.h"
#include "search/depth_first.h"

namespace canfield {

constexpr int kLevelsApart = 3;

template <bool FreeBase>
class LevelProver {
public:
    LevelProver(const Setup& setup, Budget& budget, Writer& writer)
        : setup_(&setup), context_{{}, budget, {}}, writer_(&writer) {
        add_level(0);
    }

    // Brings in ever harder levels until one refutes the start. False if the exact one is won.
    bool prove() {
        const int size = count(setup_->start.talon);
        while (!takes_on(claim_of(hardest().start()))) {
            if (hardest().level() == size) return false;
            add_level(std::min(hardest().level() + kLevelsApart, size));
        }
        write();
        return true;
    }

    // Whether the hardest level so far refutes the claim, which is then left to this prover.
    bool takes_on(const Claim& claim) {
        const State state = hardest().state_of(claim.cards, claim.within_reach);
        if (searches_.back()->run(state, kNoMove) != RelaxedVerdict::kLost) return false;
        claims_->find(claim_of(state));
        return true;
    }

    // Proves all that it has taken on.
    void write() {
        while (!searches_.empty()) {
            const Proof game = hardest();
            searches_.pop_back();
            claims_ = prove(game, *claims_);
        }
    }

private:
    using Proof = ProofGame<FreeBase>;
    using State = typename Proof::State;
    using Claims = TranspositionTable<Claim>;

    static Claim claim_of(const State& state) {
        return {Proof::placement(state), state.reach.cards()};
    }

    [[nodiscard]] const Proof& hardest() const { return searches_.back()->game(); }

    void add_level(int level) {
        auto search = std::make_unique<Search<Proof>>(Proof(*setup_, level), context_);
        if (!searches_.empty()) search->prune_with(*searches_.back());
        searches_.push_back(std::move(search));
    }

    // Lists the states that only this level refutes, and returns the claims left for easier ones.
    std::unique_ptr<Claims> prove(const Proof& game, Claims& claims) {
        Listings listings(context_.budget);
        const auto is_covered = [&listings](const Claim& claim) {
            const Listing* listing = listings.known(claim.cards);
            return listing && listing->covers(claim.within_reach);
        };
        Claims put_off(context_.budget);
        std::vector<State> needed;
        for (const Claim& first : claims.entries()) {
            needed.push_back(game.state_of(first.cards, first.within_reach));
            while (!needed.empty() && context_.budget.spend_node()) {
                const State state = needed.back();
                needed.pop_back();
                if (is_covered(claim_of(state))) continue;
                if (!searches_.empty() &&
                    searches_.back()->run(state, kNoMove) == RelaxedVerdict::kLost) {
                    put_off.find(claim_of(state));
                } else {
                    list(game, state, listings, needed);
                }
            }
        }
        writer_->write(std::to_string(game.level()), listings);
        auto left = std::make_unique<Claims>(context_.budget);
        for (const Claim& claim : put_off.entries()) {
            if (!is_covered(claim)) left->find(claim);
        }
        return left;
    }

    void list(const Proof& game, State state, Listings& listings, std::vector<State>& needed) {
        Claim claim = claim_of(state);
        const Cards tried = writer_->list(claim, listings);
        state.reach = Reach(claim.within_reach);
        for (Moves moves = game.moves(state).without({tried, tried}); moves.cards();) {
            const Move move = MoveOrder::any(moves);
            moves.remove(move);
            game.play(needed.emplace_back(state), move);
        }
    }

    const Setup* setup_;
    Context context_;
    Writer* writer_;
    std::unique_ptr<Claims> claims_ = std::make_unique<Claims>(context_.budget);
    std::vector<std::unique_ptr<Search<Proof>>> searches_;  // the easiest first
};

}  // namespace canfield
