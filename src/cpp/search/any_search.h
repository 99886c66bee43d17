// A search, whatever its game, as the search of a harder game sees it.
#pragma once

#include "packed/move.h"
#include "packed/state.h"
#include "support/verdict.h"

namespace canfield {

// Only the search of an exact game has a `Verdict` for its answer.
template <class V, class Answer = RelaxedVerdict>
class AnySearch {
public:
    AnySearch() = default;
    AnySearch(const AnySearch&) = delete;
    AnySearch& operator=(const AnySearch&) = delete;
    virtual ~AnySearch() = default;

    // Searches until the verdict is known or the budget's current attempt is over. What has been
    // proved is kept for later runs.
    virtual Answer run(const StateOf<V>& start, Move led_here) = 0;

    // For when the goal has been raised. What was lost stays lost.
    virtual void forget_wins() = 0;

    // From now on, a relaxation with real columns doesn't count two spaces as a win.
    virtual void play_out_wraps() {}

    // From now on, a state that is lost in `easier` is not searched further.
    void prune_with(AnySearch<V>& easier) { easier_ = &easier; }

protected:
    AnySearch<V>* easier_ = nullptr;
};

}  // namespace canfield
