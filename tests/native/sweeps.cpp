// Sweeps the states on the way to a best score, with every move that loses there put to sleep.
//
// A search mostly has another way to a score, which hides a sweep that is wrong. Here each one
// counts.
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "games/column_game.h"
#include "games/set_game.h"
#include "rules/row.h"
#include "search/depth_first.h"
#include "support/random.h"

namespace {

using namespace canfield;

struct Tally {
    int with_sleep;  // how many states were swept with a move asleep
    int wrong;
};

template <class V>
class Audit {
public:
    Audit(Setup& setup, Budget& budget, Tally& tally)
        : setup_(&setup),
          tally_(&tally),
          context_{{.sweep = false, .burial = false, .sleep = false}, budget, {}},
          plain_(Exact(setup, context_.switches), context_) {}

    void run() {
        const Exact& game = plain_.game();
        State state = game.abstract(game.start());
        game.settle(state);
        Random random(state.talon);
        for (int step = 0; step < kPackSize && !game.is_won(state); ++step) {
            const auto [winning, losing] = try_moves(state);
            if (winning.empty()) return;
            sweep(state, winning, losing);
            const Move move = winning[random.below(static_cast<int>(winning.size()))];
            const State next = after(state, move);
            if (next.reserve_size == 0) return;
            const Transition<State> made{state, move, next};
            asleep_ = game.asleep_after(made, game.in_turn(made, losing, asleep_));
            state = next;
        }
    }

    // The most cards that a short search gets up.
    int best_score() {
        const State start = plain_.game().start();
        int best = count(start.foundations);
        for (; best < kPackSize; best = plain_.line(start).cards_up) {
            setup_->goal = best + 1;
            if (verdict_of(start) != Verdict::kWon) break;
        }
        return best;
    }

private:
    using Exact = std::conditional_t<V::linked, ColumnGame<V>, SetGame<V>>;
    using State = StateOf<V>;

    Verdict verdict_of(const State& state) {
        context_.budget.allow(2000);
        return plain_.run(state, kNoMove);
    }

    [[nodiscard]] State after(State state, Move move) const {
        plain_.game().play(state, move);
        plain_.game().settle(state);
        return state;
    }

    // The moves that are proved to win, and those that are proved to lose.
    std::pair<std::vector<Move>, typename Exact::Moves> try_moves(const State& state) {
        std::vector<Move> winning;
        auto losing = plain_.game().moves(state);
        for (auto moves = losing; moves.cards();) {
            Move move = MoveOrder::any(moves);
            if constexpr (V::linked) move = moves.with_any_target(move);
            moves.remove(move);
            const Verdict verdict = verdict_of(after(state, move));
            if (verdict != Verdict::kLost) losing.remove(move);
            if (verdict == Verdict::kWon) winning.push_back(move);
        }
        return {winning, losing};
    }

    void sweep(const State& state, const std::vector<Move>& winning, const Moves& losing) {
        const Exact& game = plain_.game();
        const auto sweeper = [&] { return Sweeper<V>(game, {}); };
        // A talon card sleeps only once it has been turned past.
        const Moves turned{losing.up & asleep_.up, losing.to_column & asleep_.to_column};
        const Moves asleep = turned | losing.without(undoable<V>(state, setup_->reserve_top(state)))
                                          .without({state.talon, state.talon});
        tally_->with_sleep += asleep.cards() != 0;
        tally_->wrong += sweeper().is_lost(state, asleep);
        for (const Move move : winning) {
            const Cards card = card_at(move.card);
            if (!(card & state.talon)) continue;
            const Cards passed =
                turned_past(state, setup_->talon.before(move.card), !(card & state.reach.cards()));
            const Cards left = game.moves(state).cards() & state.talon & ~passed;
            tally_->wrong += sweeper().come_too_late(state, left, losing, turned);
        }
    }

    Setup* setup_;
    Tally* tally_;
    Context context_;
    Search<Exact> plain_;
    Exact::Moves asleep_;  // as a search would have them, had it tried the losing moves first
};

}  // namespace

extern "C" void audit_sweeps(const std::uint8_t* row, int redeals, Tally* tally, int draw,
                             int passes, const char* runs, int take_back, const char* base_cards,
                             const char* spaces) {
    const Rules rules = checked_rules(draw, passes, runs, take_back != 0, base_cards, spaces);
    Setup setup(read_row({row, kRowSize}, redeals, rules), rules);
    Budget budget({}, [] { return false; });
    const auto audit = [&]<class V>(V) {
        setup.goal = Audit<V>(setup, budget, *tally).best_score();
        Audit<V>(setup, budget, *tally).run();
    };
    rules.needs_links() ? with_variant<true, true>(rules, audit)
                        : with_variant<false, true>(rules, audit);
}
