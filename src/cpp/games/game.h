// What the search needs of a game.
//
// A game that builds on another inherits its moves as protected members, and names those that it
// keeps. So a misspelt member fails this concept, instead of falling back on another game's.
#pragma once

#include <concepts>

#include "packed/counted_passes.h"
#include "packed/move.h"
#include "packed/state.h"
#include "rules/setup.h"

namespace canfield {

template <class G>
concept Game = requires(const G game, StateOf<typename G::Variant> state, typename G::Moves moves,
                        Move move) {
    requires std::same_as<decltype(G::kRelaxed), const bool>;   // if so, its wins only guide
    requires std::same_as<decltype(G::kSubsumes), const bool>;  // see subsumption.h
    requires std::same_as<decltype(G::kHasCycles), const bool>;
    requires std::same_as<decltype(G::kHasRealColumns), const bool>;  // if so, moves have targets

    { game.setup() } -> std::same_as<const Setup&>;
    { game.start() } -> std::same_as<decltype(state)>;
    { game.abstract(state) } -> std::same_as<decltype(state)>;
    {
        game.key(state).hash()
    } -> std::unsigned_integral;  // equal keys differ only in their pointers
    { game.is_won(state) } -> std::same_as<bool>;
    { game.is_hopeless(state) } -> std::same_as<bool>;  // only if it is lost
    { game.progress(state) } -> std::same_as<int>;      // no move of a cycle raises it

    { game.ordered_talon(state) } -> std::same_as<Cards>;
    { game.passes() } -> std::same_as<const CountedPasses&>;
    { game.moves(state) } -> std::same_as<decltype(moves)>;
    { game.first_choices(moves, state) } -> std::same_as<Moves>;
    { game.lets_moves_sleep() } -> std::same_as<bool>;
    { game.asleep_after({state, move, state}, moves) } -> std::same_as<decltype(moves)>;
    game.play(state, move);
    game.settle(state);  // makes the safe moves
};

}  // namespace canfield
