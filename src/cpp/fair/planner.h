// A fair player's look ahead, which goes as far as the next unseen card.
//
// A plan is a line that ends by turning one up. Every step in it brings a card into play, sends
// one up or joins two columns, and none of these is ever undone here, so a game made of plans must
// end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "fair/view.h"

namespace canfield::fair {

// How many positions a search may hold.
struct Horizon {
    int enough = 0;  // once it has a plan
    int most = 0;
};

class Planner {
public:
    // Looks first where a plan seems nearest. Places that it gave out before are void.
    void search(const View& start, Horizon horizon);

    // The places of the positions in which plans end.
    [[nodiscard]] std::span<const int> plans() const { return plans_; }

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const View& view(int place) const { return nodes_[place].view; }
    [[nodiscard]] Route steps_to(int place) const;

    // For when there is no plan: the line that sends most cards up. Empty if play is pointless.
    [[nodiscard]] Route last_resort(bool is_lost) const;

private:
    struct Node {
        View view;
        int parent = 0;
        int cost = 0;
        Step hop;  // unless it is kTurn, it uncovers the card of `step`
        Step step;
    };

    void expand(int place);
    void add_moves_up(int place, Cards at_hand);
    void add_moves_to_columns(int place, Cards at_hand);
    void add(int parent, Step step, int cost = 1, Step hop = kTurn);
    bool is_new(const View& view);

    std::vector<Node> nodes_;
    std::vector<int> plans_;
    std::vector<int> queue_;             // a heap of priorities, each with a place in its low bits
    std::vector<std::uint64_t> hashes_;  // a false hit only hides a plan
};

}  // namespace canfield::fair
