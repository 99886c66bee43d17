// Depth-first search of one game, exact or relaxed.
//
// A state is marked lost on entry, which stops cycles but is not yet a proof. The mark stands once
// everything that the state reaches has been searched to the end. Until then it is provisional, and
// it is taken off again if the search ends in a win or runs out of nodes.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "games/game.h"
#include "reductions/caution.h"
#include "reductions/pointer_dominance.h"
#include "reductions/sleep.h"
#include "reductions/usual.h"
#include "search/any_search.h"
#include "search/ask_policy.h"
#include "search/column_order.h"
#include "search/path.h"
#include "search/precedents.h"
#include "search/sweeper.h"
#include "support/budget.h"
#include "support/compiler.h"
#include "support/transposition_table.h"

namespace canfield {

// What all the searches of one position share.
struct Context {
    Switches switches;
    Budget& budget;
    ColumnOrder order;
};

template <Game G>
using AnswerOf = std::conditional_t<G::kRelaxed, RelaxedVerdict, Verdict>;

template <Game G>
class Search final : public AnySearch<typename G::Variant, AnswerOf<G>> {
public:
    using V = typename G::Variant;
    using State = StateOf<V>;
    using Answer = AnswerOf<G>;

    Search(const G& game, Context& context)
        : game_(game),
          sleeps_(context.switches.sleep && game.lets_moves_sleep()),
          orders_moves_(context.switches.move_order),
          guides_(context.switches.guidance),
          budget_(&context.budget),
          order_(&context.order),
          asking_(context.switches),
          pointers_(game, context.switches),
          known_(context.budget),
          precedents_(pointers_, context.switches),
          sweeper_(game, context.switches) {}

    [[CANFIELD_FLATTEN, CANFIELD_NOINLINE]] Answer run(const State& start, Move led_here) override {
        State state = game_.abstract(start);
        path_.clear();
        Move move = path_.top().move = led_here;
        for (;;) {
            if (!budget_->spend_node()) return give_up();

            // Step 1. Make the safe moves, and look the state up.
            game_.settle(state);
            const Visit visit = game_.is_won(state) ? Visit::kWon : enter(state);
            if (visit == Visit::kWon) return finish_win(state);

            // Step 2. After a dead end or a suspect move, go back to a state that is worth a try.
            if (visit == Visit::kDeadEnd || asking_.is_suspect(move)) {
                if (!backtrack()) return give_up();
                if (path_.is_empty()) return Answer::kLost;
                state = path_.top().state;
            }

            // Step 3. Make its next move.
            Frame& frame = path_.top();
            frame.move = move = choose(frame.untried, state);
            frame.untried.remove(move);
            game_.play(state, move);
        }
    }

    [[nodiscard]] const G& game() const { return game_; }

    void forget_wins() override {
        for (Entry& entry : known_.entries()) entry.marks.forget_win();
        precedents_.forget_wins();
        sweeper_.forget_wins();
    }

    void play_out_wraps() override {
        if constexpr (G::kRelaxed && G::kHasRealColumns) {
            game_.play_out_wraps();
            forget_wins();
        }
    }

    // The line that the last run won by, given where it started.
    [[nodiscard, CANFIELD_FLATTEN]] Line line(const State& start) const {
        Line line;
        line.moves.reserve(path_.frames().size() + kPackSize);
        const auto record = [&line](Move move) { line.moves.push_back(move); };
        State state = game_.abstract(start);
        game_.settle(state, record);
        for (const Frame& frame : path_.frames()) {
            record(frame.move);
            game_.play(state, frame.move);
            game_.settle(state, record);
        }
        // A game that is won short of its goal is home.
        const int cards_up = count(state.foundations);
        line.cards_up = cards_up < game_.setup().goal ? kPackSize : cards_up;
        return line;
    }

private:
    using AnySearch<V, Answer>::easier_;

    enum class Visit : std::uint8_t { kEntered, kDeadEnd, kWon };

    using Turning = typename Dominance<V>::Turning;
    using Index = TranspositionMemory::Index;
    using Moves = typename G::Moves;

    struct Entry {
        using Key = decltype(std::declval<G>().key(State()));

        explicit Entry(const Key& key) : state(key) {}
        [[nodiscard]] const Key& key() const { return state; }

        Key state;
        typename Dominance<V>::Marks marks;
    };

    struct Frame {
        State state;
        Moves untried;
        Moves offered;  // the others of these are asleep, or have failed
        [[CANFIELD_NO_UNIQUE_ADDRESS]] std::conditional_t<V::counted, Moves, std::monostate> asleep;
        Move move;
        Nodes nodes_on_entry = 0;
        Index entry = 0;
        Index provisional_on_entry = 0;
    };

    // Puts the state on the path, unless its verdict is known or it has no moves.
    Visit enter(const State& state) {
        // The table is slow to answer, so the precedents are asked meanwhile.
        const auto key = game_.key(state);
        known_.prefetch(key);
        const Outline<V> outline = outline_of(state);
        Turning lost_with = Dominance<V>::kNone;
        if (precedents_.is_lost(outline, lost_with)) return Visit::kDeadEnd;
        if (precedents_.is_won(outline)) return Visit::kWon;

        const Turning turning = outline.turning();
        const std::size_t known_before = known_.entries().size();
        const Index index = known_.find(key);
        auto& marks = known_[index].marks;
        if (G::kRelaxed && pointers_.is_won(marks, turning)) return Visit::kWon;
        if (pointers_.add_losses(lost_with, marks, turning)) return Visit::kDeadEnd;
        pointers_.mark_lost(marks, lost_with, turning);
        if (game_.is_hopeless(state)) {
            // Such states can be half of all, and are as quick to tell as to look up.
            if (index == known_before) known_.drop_last();
            return Visit::kDeadEnd;
        }

        const Moves offered = game_.moves(state);
        const Moves awake = offered.without(asleep_in(state, offered));
        const Cards tried =
            pointers_.tried(lost_with, turning, game_.ordered_talon(state), awake.cards());
        const Moves moves = awake.without(canfield::Moves{tried, tried});
        if (!moves.cards()) return Visit::kDeadEnd;
        if constexpr (V::counted) {
            if (sweeper_.is_lost(state, offered.without(awake))) return Visit::kDeadEnd;
        }

        Frame& frame = path_.push();
        frame.state = state;
        frame.untried = moves;
        frame.offered = offered;
        if constexpr (V::counted) frame.asleep = offered.without(awake);
        frame.entry = index;
        frame.nodes_on_entry = budget_->nodes();
        if constexpr (G::kHasCycles) {
            frame.provisional_on_entry = static_cast<Index>(provisional_.size());
        }
        return Visit::kEntered;
    }

    // For a state that the last move of the path has led to.
    [[nodiscard]] Moves asleep_in(const State& state, const Moves& offered) const {
        if (state.reserve_size == 0 || !sleeps_) return {};
        const Frame& frame = path_.top();
        const Moves failed = frame.offered.without(frame.untried);
        if (!(failed.cards() & offered.cards())) return {};
        const Transition<State> step{frame.state, frame.move, state};
        if constexpr (V::counted) {
            return game_.asleep_after(step, game_.in_turn(step, failed, frame.asleep));
        }
        return game_.asleep_after(step, failed);
    }

    [[nodiscard]] Outline<V> outline_of(const State& state) const {
        return {state, game_.ordered_talon(state)};
    }

    [[nodiscard]] Move choose(const canfield::Moves& moves, const State& state) const {
        if (!orders_moves_) return MoveOrder::any(moves);
        const Moves among = game_.first_choices(moves, state);
        if constexpr (G::kRelaxed) {
            return order_->template best_relaxed<V>(among, state, game_.setup().reserve_top(state));
        } else if constexpr (V::counted) {
            return order_->best(among, state, game_.setup(), 0);
        } else {
            return order_->best(among, state, game_.setup(),
                                state.talon & state.reach.out_of_step());
        }
    }

    [[nodiscard]] Move choose(const TargetedMoves& moves, const State& state) const {
        if (!orders_moves_) return moves.with_any_target(MoveOrder::any(moves));
        canfield::Moves among = moves;
        if (V::counted && game_.ordered_talon(state)) {
            among = order_->without_unguided_builds(among, state);
        }
        among = game_.first_choices(among, state);
        const Cards hops = among.to_column & attached(state);
        const Cards idle_hops = hops ? hops & ~worth_hopping(state, game_.wanted_up(state)) : 0;
        return order_->template best_of<V>(
            {moves, among, state, game_.setup().reserve_top(state), idle_hops});
    }

    // Whether a sweep rules out all the moves that are left.
    bool come_too_late(const Frame& frame) {
        if constexpr (V::counted) {
            const canfield::Moves failed = frame.offered.canfield::Moves::without(frame.untried);
            return sweeper_.come_too_late(frame.state, frame.untried.cards(), failed, frame.asleep);
        }
        return false;
    }

    // Leaves every state that has no moves left or is lost in the easier game. Returns false if
    // the nodes ran out.
    bool backtrack() {
        for (; !path_.is_empty(); leave()) {
            const Frame& frame = path_.top();
            const Cards untried = frame.untried.cards();
            if (!untried || come_too_late(frame)) continue;
            if (!easier_ || frame.nodes_on_entry <= promising_until_) break;
            const Move led_here = path_.below_top().move;
            const AskPolicy::Stakes stakes{budget_->nodes() - frame.nodes_on_entry, count(untried),
                                           frame.state.reserve_size};
            if (!asking_.is_worth_asking(led_here, stakes)) break;
            const RelaxedVerdict easier = easier_->run(frame.state, led_here);
            if (easier != RelaxedVerdict::kLost) {
                asking_.note_win_after(led_here);
                promising_until_ = frame.nodes_on_entry;
                return easier == RelaxedVerdict::kWon;
            }
            asking_.note_loss_after(led_here);
        }
        return true;
    }

    void leave() {
        const Frame& frame = path_.top();
        path_.pop();
        if constexpr (G::kHasCycles) {
            // No cycle passes through a move that makes progress, so the marks below it are proofs.
            if (!path_.is_empty() &&
                game_.progress(path_.top().state) == game_.progress(frame.state)) {
                provisional_.push_back(frame.entry);
                return;
            }
            provisional_.erase(provisional_.begin() + frame.provisional_on_entry,
                               provisional_.end());
        }
        // A loss that took one node would only crowd out dearer ones.
        if (budget_->nodes() - frame.nodes_on_entry > 1)
            precedents_.add_loss(outline_of(frame.state));
    }

    [[CANFIELD_NOINLINE]] Answer give_up() {
        forget_provisional();
        for (const Frame& frame : path_.frames()) known_[frame.entry].marks.forget_losses();
        return Answer::kUnknown;
    }

    Answer finish_win(const State& end) {
        forget_provisional();
        const State* next = &end;
        const auto frames = path_.frames();
        for (auto frame = frames.rbegin(); frame != frames.rend(); next = &frame++->state) {
            const Outline<V> outline = outline_of(frame->state);
            known_[frame->entry].marks.mark_won(outline.turning());
            precedents_.add_win(outline);
            if (G::kRelaxed && guides_) order_->follow(frame->state, *next);
        }
        return Answer::kWon;
    }

    void forget_provisional() {
        if constexpr (G::kHasCycles) {
            for (const Index index : provisional_) known_[index].marks.forget_losses();
            provisional_.clear();
        }
    }

    G game_;
    Switch<V> sleeps_;
    Switch<V> orders_moves_;
    Switch<V> guides_;
    Budget* budget_;
    ColumnOrder* order_;
    AskPolicy asking_;
    Dominance<V> pointers_;
    TranspositionTable<Entry> known_;
    [[CANFIELD_NO_UNIQUE_ADDRESS]] std::conditional_t<G::kSubsumes, Precedents<V>, NoPrecedents>
        precedents_;
    [[CANFIELD_NO_UNIQUE_ADDRESS]] std::conditional_t<V::counted, Sweeper<V>, NoSweeper> sweeper_;
    Path<Frame> path_;
    Nodes promising_until_ = 0;  // the easier game is won from the frames entered by then
    // The entries of states that have been left, but may lead back to the path.
    std::vector<Index> provisional_;
};

}  // namespace canfield
