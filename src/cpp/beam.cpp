#include "beam.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "board_set.h"

namespace canfield {
namespace {

class Beam {
public:
    Beam(const ShortGame& game, int most_detours, Budget& budget)
        : game_(&game), most_detours_(most_detours), budget_(&budget), seen_(budget) {}
    Beam(const Beam&) = delete;
    Beam& operator=(const Beam&) = delete;
    ~Beam() { budget_->give_back(bytes_); }

    std::optional<Route> run(std::size_t width) {
        add(game_->settled(game_->start()), {}, 0);
        while (!layer_.empty()) {
            // The layer grows while it is read.
            for (std::size_t index = 0; index < layer_.size(); ++index) {
                const Node node = layer_[index];
                if (node.board.is_won()) return route_to(node);
                Steps up;
                up.add(game_->risers(node.board, game_->reach(node.board)), Step::kUp);
                follow(node, up);
            }
            for (const Node& node : take_best(width)) {
                follow(node, game_->placements(node.board, game_->reach(node.board)));
            }
        }
        return std::nullopt;
    }

private:
    struct Trace {
        std::uint32_t before = 0;
        Step step{};
    };

    struct Node {
        Board board;
        std::uint32_t trace;
        std::int16_t detours;
        std::int16_t burden;  // the lower, the more promising
    };

    void follow(const Node& node, const Steps& steps) {
        for (const Step step : steps) {
            if (game_->is_pointless(node.board, step)) continue;
            add(game_->after(node.board, step), {node.trace, step},
                node.detours + detour_of(node.board, step));
        }
    }

    void add(const Board& board, Trace trace, int detours) {
        budget_->spend_node();
        const int at_least = detours + game_->estimate(board);
        if (at_least > most_detours_ || !seen_.insert(board)) return;
        const int burden = 3 * at_least + 4 * board.reserve_size - count(board.foundations);
        layer_.push_back({board, static_cast<std::uint32_t>(traces_.size()),
                          static_cast<std::int16_t>(detours), static_cast<std::int16_t>(burden)});
        traces_.push_back(trace);
        const std::size_t bytes =
            layer_.capacity() * sizeof(Node) + traces_.capacity() * sizeof(Trace);
        if (bytes > bytes_) {
            budget_->take(bytes - bytes_);
            bytes_ = bytes;
        }
    }

    // Ties go to the older board, so that every standard library keeps the same ones.
    std::vector<Node> take_best(std::size_t width) {
        std::vector<std::pair<int, std::size_t>> ranks;
        for (const Node& node : layer_) ranks.emplace_back(node.burden, ranks.size());
        const auto end = ranks.begin() + static_cast<std::ptrdiff_t>(std::min(width, ranks.size()));
        std::ranges::nth_element(ranks, end);
        std::sort(ranks.begin(), end);
        std::vector<Node> best;
        for (auto rank = ranks.begin(); rank != end; ++rank) best.push_back(layer_[rank->second]);
        layer_.clear();
        return best;
    }

    [[nodiscard]] Route route_to(const Node& node) const {
        Route choices;
        for (std::uint32_t index = node.trace; index != 0; index = traces_[index].before) {
            choices.push_back(traces_[index].step);
        }
        std::ranges::reverse(choices);
        return game_->with_safe_moves(choices);
    }

    const ShortGame* game_;
    int most_detours_;
    Budget* budget_;
    BoardSet seen_;
    std::vector<Node> layer_;
    std::vector<Trace> traces_;
    std::size_t bytes_ = 0;
};

}  // namespace

std::optional<Route> beam_search(const ShortGame& game, std::size_t width, int most_detours,
                                 Budget& budget) {
    return Beam(game, most_detours, budget).run(width);
}

}  // namespace canfield
