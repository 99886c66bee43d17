// A search, whatever its game, as the search of a harder game sees it.
#pragma once

#include "packed/state.h"
#include "support/budget.h"

namespace canfield {

template <class V>
class Judge {
public:
    Judge() = default;
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    virtual ~Judge() = default;

    // Searches until the verdict is known or the budget's current attempt is over. What has been
    // proved is kept for later runs.
    virtual Verdict run(const StateOf<V>& start, Move led_here) = 0;

    // For when the goal has been raised. What was lost stays lost.
    virtual void forget_wins() = 0;

    // From now on, a state that is lost in `easier` is not searched further.
    void prune_with(Judge& easier) { easier_ = &easier; }

protected:
    Judge* easier_ = nullptr;
};

}  // namespace canfield
