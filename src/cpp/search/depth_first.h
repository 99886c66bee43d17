// Depth-first search of one game, exact or relaxed.
//
// A state is marked lost on entry, which stops cycles but is not yet a proof. The mark stands once
// everything that the state reaches has been searched to the end. Until then it is provisional, and
// it is taken off again if the search ends in a win or runs out of nodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "games/game.h"
#include "reductions/caution.h"
#include "reductions/pointer_dominance.h"
#include "reductions/sleep.h"
#include "search/any_search.h"
#include "search/ask_policy.h"
#include "search/column_order.h"
#include "search/entry.h"
#include "search/precedents.h"
#include "support/block.h"
#include "support/budget.h"
#include "support/transposition_table.h"

namespace canfield {

// What all the searches of one position share.
struct Context {
    Switches switches;
    Budget& budget;
    ColumnOrder order;
};

template <Game G>
class Search final : public AnySearch<typename G::Variant> {
public:
    using V = typename G::Variant;
    using State = StateOf<V>;

    Search(const G& game, Context& context)
        : game_(game),
          switches_(context.switches),
          sleeps_(switches_.sleep && game.lets_moves_sleep()),
          budget_(&context.budget),
          order_(&context.order),
          asking_(context.switches),
          pointers_(game.passes(), switches_),
          known_(context.budget),
          precedents_(pointers_, switches_) {}

    [[gnu::flatten, gnu::noinline]] Verdict run(const State& start, Move led_here) override {
        State state = game_.abstract(start);
        Move move = led_here_ = led_here;
        depth_ = 0;
        promising_depth_ = 0;
        for (;;) {
            if (!budget_->spend_node()) return give_up();

            // Step 1. Make the safe moves, and look the state up.
            game_.settle(state);
            const Visit visit = game_.is_won(state) ? Visit::kWon : enter(state);
            if (visit == Visit::kWon) return finish_win(state);

            // Step 2. After a dead end or a suspect move, go back to a state that is worth a try.
            if (visit == Visit::kDeadEnd || asking_.is_suspect(move)) {
                if (!backtrack()) return give_up();
                if (depth_ == 0) return Verdict::kLost;
                state = path_[depth_ - 1].state;
            }

            // Step 3. Make its next move.
            Frame& frame = path_[depth_ - 1];
            frame.move = move = choose(frame.untried, state);
            frame.untried.remove(move);
            frame.failed.add(move);
            game_.play(state, move);
        }
    }

    [[nodiscard]] const G& game() const { return game_; }

    void forget_wins() override {
        for (Entry& entry : known_.entries()) entry.forget_win();
        precedents_.forget_wins();
    }

    void play_out_wraps() override {
        if constexpr (G::kRelaxed && G::kHasRealColumns) {
            game_.play_out_wraps();
            forget_wins();
        }
    }

    // The line that the last run won by.
    [[nodiscard, gnu::flatten]] Line line() const {
        Line line;
        line.moves.reserve(depth_ + kPackSize);
        const auto record = [&line](Move move) { line.moves.push_back(move); };
        State state = game_.abstract(game_.start());
        game_.settle(state, record);
        for (std::size_t step = 0; step < depth_; ++step) {
            record(path_[step].move);
            game_.play(state, path_[step].move);
            game_.settle(state, record);
        }
        // A game that is won short of its goal is home.
        const int cards_up = count(state.foundations);
        line.cards_up = cards_up < game_.setup().goal ? kPackSize : cards_up;
        return line;
    }

private:
    using AnySearch<V>::easier_;

    enum class Visit : std::uint8_t { kEntered, kDeadEnd, kWon };

    using Entry = canfield::Entry<decltype(std::declval<G>().key(State())), Passes<V>>;
    using Index = TranspositionMemory::Index;
    using Moves = typename G::Moves;

    struct Frame {
        State state;
        Moves untried;
        Moves failed;  // the moves that are asleep, or have been tried
        [[no_unique_address]] std::conditional_t<V::counted, Moves, std::monostate> asleep;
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
        Cards tried = 0;
        if (precedents_.is_lost(outline, tried)) return Visit::kDeadEnd;
        if (precedents_.is_won(outline)) return Visit::kWon;

        const int phase = pointers_.phase(state.pointer);
        const Index index = known_.find(key);
        Entry& entry = known_[index];
        const int lost_with = entry.lost_with(phase);
        if (pointers_.covers(lost_with, state.pointer)) return Visit::kDeadEnd;
        if (G::kRelaxed && entry.is_won() &&
            pointers_.is_as_strong(state.pointer, entry.won_with())) {
            return Visit::kWon;
        }
        entry.mark_lost(phase, state.pointer);
        if (game_.is_hopeless(state)) return Visit::kDeadEnd;

        const Moves offered = game_.moves(state);
        const Moves awake = offered.without(asleep_in(state, offered));
        tried |= tried_with(lost_with, state, awake.cards());
        const Moves moves = awake.without(canfield::Moves{tried, tried});
        if (!moves.cards()) return Visit::kDeadEnd;
        if (depth_ == path_capacity_) [[unlikely]] {
            lengthen_path();
        }
        Frame& frame = path_[depth_++];
        frame.state = state;
        frame.untried = moves;
        frame.failed = offered.without(moves);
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
        if (depth_ == 0 || state.reserve_size == 0 || !sleeps_) return {};
        const Frame& frame = path_[depth_ - 1];
        if (!(frame.failed.cards() & offered.cards())) return {};
        const Transition<State> step{frame.state, frame.move, state};
        if constexpr (V::counted) {
            return game_.asleep_after(step, game_.in_turn(step, frame.failed, frame.asleep));
        }
        return game_.asleep_after(step, frame.failed);
    }

    // Those of `cards` that a weaker pointer reaches, if the state is lost with one.
    [[nodiscard]] Cards tried_with(int weaker, const State& state, Cards cards) const {
        if (weaker == Passes<V>::kNone || !switches_.pointer_dominance) return 0;
        const Cards left = game_.ordered_talon(state);
        const Places shared = game_.passes().shared(weaker, state.pointer, count(left));
        return game_.setup().talon.cards_at(shared, left, cards);
    }

    [[gnu::noinline]] void lengthen_path() { path_.extend(path_capacity_ = 2 * depth_ + 128); }

    [[nodiscard]] Outline<V> outline_of(const State& state) const {
        return {state, game_.ordered_talon(state)};
    }

    [[nodiscard]] Move choose(const canfield::Moves& moves, const State& state) const {
        if (!switches_.move_order) return MoveOrder::any(moves);
        const Moves among = game_.first_choices(moves, state);
        if constexpr (G::kRelaxed) {
            return order_->best_relaxed(among, state, game_.setup().reserve_top(state));
        } else if constexpr (V::counted) {
            return order_->best(among, state, game_.setup(), 0);
        } else {
            return order_->best(among, state, game_.setup(),
                                state.talon & state.reach.out_of_step());
        }
    }

    [[nodiscard]] Move choose(const TargetedMoves& moves, const State& state) const {
        if (!switches_.move_order) return moves.with_any_target(MoveOrder::any(moves));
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

    // Leaves every state that has no moves left or is lost in the easier game. Returns false if
    // the nodes ran out.
    bool backtrack() {
        for (; depth_ > 0; leave()) {
            const Frame& frame = path_[depth_ - 1];
            if (!frame.untried.cards()) continue;
            if (!easier_ || depth_ <= promising_depth_) break;
            const Move led_here = depth_ > 1 ? path_[depth_ - 2].move : led_here_;
            const AskPolicy::Stakes stakes{budget_->nodes() - frame.nodes_on_entry,
                                           count(frame.untried.cards()), frame.state.reserve_size};
            if (!asking_.is_worth_asking(led_here, stakes)) break;
            const Verdict easier = easier_->run(frame.state, led_here);
            if (easier != Verdict::kLost) {
                asking_.note_win_after(led_here);
                promising_depth_ = depth_;
                return easier == Verdict::kWon;
            }
            asking_.note_loss_after(led_here);
        }
        return true;
    }

    void leave() {
        const Frame& frame = path_[--depth_];
        promising_depth_ = std::min(promising_depth_, depth_);
        if constexpr (G::kHasCycles) {
            // No cycle passes through a move that makes progress, so the marks below it are proofs.
            if (depth_ > 0 &&
                game_.progress(path_[depth_ - 1].state) == game_.progress(frame.state)) {
                provisional_.push_back(frame.entry);
                return;
            }
            provisional_.erase(provisional_.begin() + frame.provisional_on_entry,
                               provisional_.end());
        }
        precedents_.add_loss(outline_of(frame.state));
    }

    [[gnu::noinline]] Verdict give_up() {
        forget_provisional();
        for (std::size_t step = 0; step < depth_; ++step) {
            known_[path_[step].entry].forget_losses();
        }
        return Verdict::kUnknown;
    }

    Verdict finish_win(const State& end) {
        forget_provisional();
        for (std::size_t step = depth_; step-- > 0;) {
            const State& state = path_[step].state;
            known_[path_[step].entry].mark_won(state.pointer);
            precedents_.add_win(outline_of(state));
            if (G::kRelaxed && switches_.guidance) {
                order_->follow(state, step + 1 < depth_ ? path_[step + 1].state : end);
            }
        }
        return Verdict::kWon;
    }

    void forget_provisional() {
        if constexpr (G::kHasCycles) {
            for (const Index index : provisional_) known_[index].forget_losses();
            provisional_.clear();
        }
    }

    G game_;
    Switches switches_;
    bool sleeps_;
    Budget* budget_;
    ColumnOrder* order_;
    AskPolicy asking_;
    Dominance<V> pointers_;
    TranspositionTable<Entry> known_;
    [[no_unique_address]] std::conditional_t<G::kSubsumes, Precedents<V>, NoPrecedents> precedents_;
    Move led_here_ = kNoMove;
    Slab<Frame> path_;
    std::size_t path_capacity_ = 0;
    std::size_t depth_ = 0;
    std::size_t promising_depth_ = 0;  // the easier game is won from this much of the path
    // The entries of states that have been left, but may lead back to the path.
    std::vector<Index> provisional_;
};

}  // namespace canfield
