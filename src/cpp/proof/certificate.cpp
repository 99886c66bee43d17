// The searches only say which states are lost. The certificate is then gathered from the hardest
// game down: a state that the proof needs is handed to the next easier game if it is lost there,
// and is otherwise listed, which makes the proof need its successors. So no listed state can be
// spared, and nothing that a search does to save time gets into the certificate.
#include "proof/certificate.h"

#include <memory>
#include <vector>

#include "proof/proof_game.h"
#include "search/depth_first.h"

namespace canfield {
namespace {

// A state that the proof must show to be lost.
struct Claim {
    using Key = Claim;

    [[nodiscard]] const Key& key() const { return *this; }
    [[nodiscard]] std::uint32_t hash() const { return zobrist(cards.hash(), within_reach); }
    bool operator==(const Claim&) const = default;

    Placement cards;
    Cards within_reach = 0;
};

struct Listing {
    using Key = Placement;

    explicit Listing(const Placement& placement) : cards(placement) {}
    [[nodiscard]] const Key& key() const { return cards; }
    [[nodiscard]] bool covers(Cards reach) const { return is_listed && !(reach & ~within_reach); }

    Placement cards;
    Cards within_reach : kPackSize = 0;
    bool is_listed : 1 = false;
};

template <bool FreeBase>
class Prover {
public:
    Prover(const Position& position, const Rules& rules, Budget& budget)
        : position_(&position), setup_(position, rules), context_{{}, budget, {}} {}

    // Brings in ever harder games until one is lost, or the exact one is won.
    Verdict decide() {
        const int size = position_->talon.size();
        for (int level = 0;; level = std::min(level + kLevelsApart, size)) {
            auto search = std::make_unique<Search<Proof>>(Proof(setup_, level), context_);
            if (!searches_.empty()) search->prune_with(*searches_.back());
            const RelaxedVerdict verdict = search->run(search->game().start(), kNoMove);
            searches_.push_back(std::move(search));
            if (verdict != RelaxedVerdict::kWon) return proved_by(verdict);
            // With the whole talon in order, nothing is relaxed.
            if (level == size) return Verdict::kWon;
        }
    }

    std::string states_of_loss() {
        auto claims = std::make_unique<Claims>(context_.budget);
        claims->find(claim_of(searches_.back()->game().start()));
        while (!searches_.empty()) {
            const Proof game = searches_.back()->game();
            searches_.pop_back();
            claims = prove(game, *claims);
        }
        return std::move(text_);
    }

private:
    using Proof = ProofGame<FreeBase>;
    using State = typename Proof::State;
    using Claims = TranspositionTable<Claim>;
    using Listings = TranspositionTable<Listing>;

    static constexpr int kLevelsApart = 3;

    static Claim claim_of(const State& state) {
        return {Proof::placement(state), state.reach.cards()};
    }

    // Lists the states that only this game refutes, and returns the claims left for easier ones.
    std::unique_ptr<Claims> prove(const Proof& game, Claims& claims) {
        Listings listings(context_.budget);
        Claims put_off(context_.budget);
        std::vector<State> needed;
        for (const Claim& first : claims.entries()) {
            needed.push_back(game.state_of(first.cards, first.within_reach));
            while (!needed.empty() && context_.budget.spend_node()) {
                const State state = needed.back();
                needed.pop_back();
                const Claim claim = claim_of(state);
                Listing& listing = listings[listings.find(claim.cards)];
                if (listing.covers(claim.within_reach)) continue;
                if (!searches_.empty() &&
                    searches_.back()->run(state, kNoMove) == RelaxedVerdict::kLost) {
                    put_off.find(claim);
                } else {
                    list(game, state, listing, needed);
                }
            }
        }
        for (const Listing& listing : listings.entries()) {
            if (listing.is_listed) write(game.level(), listing);
        }
        auto left = std::make_unique<Claims>(context_.budget);
        for (const Claim& claim : put_off.entries()) {
            if (!listings[listings.find(claim.cards)].covers(claim.within_reach)) left->find(claim);
        }
        return left;
    }

    // A state is listed once, with all the cards that it is ever needed with.
    static void list(const Proof& game, State state, Listing& listing, std::vector<State>& needed) {
        const Cards tried = listing.within_reach;
        listing.within_reach |= state.reach.cards();
        listing.is_listed = true;
        state.reach = Reach(listing.within_reach);
        for (Moves moves = game.moves(state).without({tried, tried}); moves.cards();) {
            const Move move = MoveOrder::any(moves);
            moves.remove(move);
            game.play(needed.emplace_back(state), move);
        }
    }

    void write(int level, const Listing& listing) {
        std::string letters(kPackSize, '.');
        const auto mark = [&](Cards cards, char letter) {
            for (; cards; cards &= cards - 1)
                letters[position_->names[first_index(cards)]] = letter;
        };
        mark(listing.cards.foundations, 'F');
        mark(listing.cards.columns, 'C');
        mark(listing.cards.roots, 'R');
        mark(listing.within_reach, 'T');
        const std::string line = std::to_string(level) + ' ' + letters + '\n';
        context_.budget.take(line.size());
        text_ += line;
    }

    const Position* position_;
    Setup setup_;
    Context context_;
    std::vector<std::unique_ptr<Search<Proof>>> searches_;  // the easiest first
    std::string text_;
};

}  // namespace

Certificate certify(const Position& position, const Rules& rules, const Limits& limits,
                    const Interrupted& interrupted) {
    Budget budget(limits, interrupted);
    Certificate certificate;
    const auto find_with = [&](auto prover) {
        const Verdict verdict = prover.decide();
        if (verdict == Verdict::kLost) certificate.states = prover.states_of_loss();
        certificate.verdict = verdict;
    };
    certificate.limit = within_limits([&] {
        if (rules.free_base) {
            find_with(Prover<true>(position, rules, budget));
        } else {
            find_with(Prover<false>(position, rules, budget));
        }
    });
    return certificate;
}

}  // namespace canfield
