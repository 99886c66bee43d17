// Sweeps the states on the way to a best score, with every move that loses there put to sleep.
//
// A search mostly has another way to a score, which hides a sweep that is wrong. Here each one
// counts.
#include <cstdint>
#include <type_traits>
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
            const std::vector<State> winning = sweep(state);
            if (winning.empty() || state.reserve_size == 0) return;
            state = winning[random.below(static_cast<int>(winning.size()))];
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

    // Returns the states that the winning moves lead to.
    std::vector<State> sweep(const State& state) {
        const Exact& game = plain_.game();
        std::vector<State> winning;
        Moves losing;
        Cards winning_cards = 0;
        for (auto moves = game.moves(state); moves.cards();) {
            Move move = MoveOrder::any(moves);
            if constexpr (V::linked) move = moves.with_any_target(move);
            moves.remove(move);
            State next = state;
            game.play(next, move);
            game.settle(next);
            const Verdict verdict = verdict_of(next);
            if (verdict == Verdict::kLost) losing.add(move);
            if (verdict != Verdict::kWon) continue;
            winning.push_back(next);
            winning_cards |= card_at(move.card);
        }
        if (winning.empty()) return winning;

        const auto sweeper = [&] { return Sweeper<V>(game, {}); };
        const Moves asleep = losing.without(undoable<V>(state, setup_->reserve_top(state)))
                                 .without({state.talon, state.talon});
        tally_->with_sleep += asleep.cards() != 0;
        tally_->wrong += sweeper().is_lost(state, asleep);
        const Cards ahead = state.reach.cards();
        for (Cards rest = winning_cards & state.talon; rest; rest &= rest - 1) {
            const Cards before = setup_->talon.before(first_index(rest));
            const Cards passed = turned_past(state, before, !(first_of(rest) & ahead));
            const Cards left = game.moves(state).cards() & state.talon & ~passed;
            tally_->wrong += sweeper().come_too_late(state, left, losing, {});
        }
        return winning;
    }

    Setup* setup_;
    Tally* tally_;
    Context context_;
    Search<Exact> plain_;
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
