// The strong player tries its plans on guesses at the unseen cards.
//
// It settles on one plan for all the guesses, and follows it until a new card shows. So it never
// counts on making its next moves one way for one guess and another way for another.
#pragma once

#include <vector>

#include "fair/player.h"

namespace canfield::fair {

class StrongPlayer final : public Player {
public:
    using Player::Player;

protected:
    Route choose(const View& view) override;

    // It has the solver's own limits, so it wins whatever that can. Where those are too low, it
    // doesn't run out of memory again at every move.
    [[nodiscard]] Nodes nodes_for_the_end() const override {
        return end_was_too_hard_ ? 200'000 : kUnlimited;
    }

private:
    struct Plan {
        Route steps;
        View end;
        int worth = 0;
    };
    using Plans = std::vector<Plan>;
    using Guesses = std::vector<FaceDown>;

    Plans best_looking_plans(const View& view);
    Guesses make_guesses(const View& view, int wanted);
    bool stays_winnable(const Plan& plan, const FaceDown& guess);
    static void add_plan(Plans& plans, const View& view, Route steps);

    Route best_by_solving(const View& view, Plans plans);
    Route best_by_playing(const View& view, Plans plans);
};

}  // namespace canfield::fair
