#include "fair/planner.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <functional>
#include <utility>

namespace canfield::fair {
namespace {

constexpr int kPlaceBits = 16;
constexpr int kMostMoves = 128;  // from one position

// How many moves must come before the reserve's top or a root can move, if the order of the stock
// were no obstacle.
int distance_to_plan(const View& view) {
    constexpr int kFar = 8;
    if (view.reserve_size == 0) return 0;
    const Cards wanted = view.reserve_top | view.roots;
    const Cards may_go_up = view.talon | view.in_columns();
    Cards fits = view.fitting(view.uncovered());
    Cards next = next_up(view.foundations);
    int distance = 0;
    for (; distance < kFar && !((fits | next) & wanted); ++distance) {
        fits = view.fitting(fits & view.talon);
        next = successors(next & may_go_up) & ~kBaseRank;
    }
    return distance;
}

}  // namespace

void Planner::search(const View& start, Horizon horizon) {
    const auto room = static_cast<std::size_t>(horizon.most) + kMostMoves;
    nodes_.clear();
    nodes_.reserve(room);  // so that references to nodes last
    hashes_.assign(std::bit_ceil(room + 1), 0);
    plans_.clear();
    nodes_.push_back({start, 0, 0, kTurn, kTurn});
    queue_.assign(1, 0);
    while (!queue_.empty() &&
           std::cmp_less(nodes_.size(), plans_.empty() ? horizon.most : horizon.enough)) {
        std::ranges::pop_heap(queue_, std::greater());
        const int place = queue_.back() % (1 << kPlaceBits);
        queue_.pop_back();
        expand(place);
    }
}

Route Planner::steps_to(int place) const {
    Route steps;
    for (; place > 0; place = nodes_[place].parent) {
        steps.push_back(nodes_[place].step);
        if (nodes_[place].hop != kTurn) steps.push_back(nodes_[place].hop);
    }
    std::ranges::reverse(steps);
    return steps;
}

Route Planner::last_resort(bool is_lost) const {
    const bool may_go_on = !queue_.empty() && !is_lost;
    const auto cards_up = [](const Node& node) { return count(node.view.foundations); };
    const auto best =
        std::ranges::max_element(nodes_.begin() + (may_go_on ? 1 : 0), nodes_.end(), {}, cards_up);
    return steps_to(static_cast<int>(best - nodes_.begin()));
}

void Planner::expand(int place) {
    const View& view = nodes_[place].view;
    if (const Cards safe = view.safe_moves()) {
        add(place, Step::of(first_index(safe), Step::kUp), 0);
        return;
    }
    const Cards at_hand = view.reserve_top | view.reachable();
    add_moves_up(place, at_hand);
    add_moves_to_columns(place, at_hand);
    if (view.hides_stock()) add(place, kTurn);
}

void Planner::add_moves_up(int place, Cards at_hand) {
    const View& view = nodes_[place].view;
    const Cards next = next_up(view.foundations);
    for (Cards rest = next & (at_hand | view.uncovered()); rest; rest &= rest - 1) {
        add(place, Step::of(first_index(rest), Step::kUp));
    }
    if (view.rules->runs == Runs::kWhole) return;

    // A hop can be undone, so it is made only to let a card go up.
    for (int column = 0; column < kColumns; ++column) {
        Cards covered = next & view.columns[column] & ~view.tops[column];
        for (int above = first_index(view.tops[column]); covered; above = view.under(above)) {
            if (const int card = view.under(above); covered & card_at(card)) {
                covered ^= card_at(card);
                auto target = std::ranges::find(view.tops, card_at(card ^ 1));
                if (target == view.tops.end() && !view.rules->spaces_from_waste) {
                    target = std::ranges::find(view.tops, Cards{0});
                }
                const auto other = static_cast<int>(target - view.tops.begin());
                if (other != kColumns && other != column) {
                    add(place, Step::of(card, Step::kUp), 1, Step::of(above, other));
                }
            }
            if (view.rules->runs != Runs::kAny) break;
        }
    }
}

void Planner::add_moves_to_columns(int place, Cards at_hand) {
    const View& view = nodes_[place].view;
    Cards movable = at_hand | view.roots;
    Cards for_a_space = at_hand;
    for (int column = 0; column < kColumns; ++column) {
        Cards cards = view.fits(column, *view.rules);
        if (view.columns[column]) {
            cards &= movable;
            // Where any run may hop, one twin is as good as the other.
            if (view.rules->runs == Runs::kAny) movable &= ~cards;
        } else {
            cards &= std::exchange(for_a_space, 0);
        }
        for (; cards; cards &= cards - 1) add(place, Step::of(first_index(cards), column));
    }
}

void Planner::add(int parent, Step step, int cost, Step hop) {
    const auto place = static_cast<int>(nodes_.size());
    Node& node = nodes_.emplace_back(nodes_[parent]);
    if (hop != kTurn) node.view.make(hop);
    node.view.make(step);
    if (!is_new(node.view)) {
        nodes_.pop_back();
        return;
    }
    node.parent = parent;
    node.cost += cost + 2 * (nodes_[parent].view.redeals_left - node.view.redeals_left);
    node.hop = hop;
    node.step = step;
    if (node.view.awaits_card()) {
        plans_.push_back(place);
        return;
    }
    queue_.push_back((node.cost + 2 * distance_to_plan(node.view)) << kPlaceBits | place);
    std::ranges::push_heap(queue_, std::greater());
}

bool Planner::is_new(const View& view) {
    const bool is_as_redealt = !view.rules->passes && !view.hides_stock() &&
                               is_as_after_redeal(view.rules->draw, view.waste_size);
    std::uint64_t hash = is_as_redealt ? 0 : view.waste_size + (kMaxTalon + 1) * view.redeals_left;
    for (const Cards cards : {view.foundations, view.in_columns(), view.roots,
                              only_if(view.rules->needs_links(), view.uncovered())}) {
        hash = std::rotl((hash * 0x9E37'79B9'7F4A'7C15 ^ cards) * 0xBF58'476D'1CE4'E5B9, 29);
    }
    for (std::size_t slot = hash;; ++slot) {
        std::uint64_t& held = hashes_[slot & (hashes_.size() - 1)];
        if (held == hash) return false;
        if (held == 0) {
            held = hash;
            return true;
        }
    }
}

}  // namespace canfield::fair
