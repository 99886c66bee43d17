// The quick player, and what the strong one shares with it. docs/internals/fair-players.md has the
// method.
#pragma once

#include <cstdint>
#include <span>

#include "fair/evaluation.h"
#include "fair/planner.h"
#include "solver/solver.h"
#include "support/random.h"

namespace canfield::fair {

struct Ending {
    int cards_up = 0;
    int reserve_size = 0;

    [[nodiscard]] bool is_won() const { return cards_up == kPackSize; }
};

enum class Until : std::uint8_t { kTheEnd, kANewCard };

// Takes the plan that looks best, give or take some noise. Once no card is in doubt, it searches
// for a way to the end. Its limits count positions, never time, so that games can be repeated.
class Player {
public:
    // Of `limits`, only those on memory count.
    explicit Player(const Interrupted& interrupted, const Weights& weights = kWeights,
                    const Limits& limits = {})
        : interrupted_(&interrupted), weights_(&weights), limits_(limits) {}
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    // This function only turns up the cards of `face_down`, and passes it to nothing that decides.
    Ending play(View view, FaceDown face_down, std::uint64_t seed, Route* record = nullptr,
                Until until = Until::kTheEnd);

    // Of every search in every game so far.
    [[nodiscard]] Nodes nodes() const { return nodes_; }

    // Whether any of those ran out of memory, so that with more it might have played otherwise.
    [[nodiscard]] bool lacked_memory() const { return lacked_memory_; }

protected:
    // The next steps, or none to give up.
    virtual Route choose(const View& view);

    // One of several of the planner's plans.
    virtual int pick(std::span<const int> plans, Situation situation);

    [[nodiscard]] virtual Nodes nodes_for_the_end() const { return 3000; }

    void look_ahead(const View& view, Horizon horizon);
    Result solve(const View& view, const FaceDown& guess, Nodes most, bool want_line);

    const Interrupted* interrupted_;
    const Weights* weights_;
    Limits limits_;
    Planner planner_;
    Random random_{0};
    Nodes nodes_ = 0;
    bool end_was_too_hard_ = false;  // whether a search for it has hit its limit in this game

private:
    Route decide(const View& view);

    bool is_lost_ = false;  // proved so
    bool lacked_memory_ = false;
};

// Whether the unseen cards could lie in more than one way.
inline bool is_in_doubt(const View& view) { return count(view.in_doubt()) > 1; }

// A guess in which the cards in doubt lie in this order, those of the reserve first.
FaceDown guess_of(const View& view, std::span<const std::uint8_t> order);

// The steps of the solver's line for that guess, up to the first card that is in doubt.
Route steps_of(const Route& line, View view, FaceDown guess);

}  // namespace canfield::fair
