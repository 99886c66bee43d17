#include "literal/beam.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "literal/board_set.h"
#include "support/compiler.h"

namespace canfield {
namespace {

class Beam {
public:
    Beam(const ShortGame& game, const Route& known, Budget& budget)
        : game_(&game), known_(&known), budget_(&budget), seen_(budget), traces_(known.size()) {
        Board board = game.start();
        int detours = 0;
        for (std::uint32_t made = 0; made < known.size(); ++made) {
            const Step step = known[made];
            if (made == 0 || known[made - 1] == kTurn || !known[made - 1].is_up()) {
                entrances_.push_back(node_for(game.settled(board), made, detours));
            }
            detours += detour_of(board, step);
            game.take(board, step);
        }
        most_detours_ = detours - 1;
    }
    Beam(const Beam&) = delete;
    Beam& operator=(const Beam&) = delete;
    ~Beam() { budget_->give_back(bytes_); }

    std::optional<Route> run(std::size_t width) {
        for (std::size_t depth = 0; depth < entrances_.size() || !layer_.empty(); ++depth) {
            if (depth < entrances_.size()) layer_.push_back(entrances_[depth]);
            // The layer grows while it is read.
            for (std::size_t read = 0; read < layer_.size();) {
                const Node node = layer_[read++];
                if (node.board.is_won() && node.detours <= most_detours_) return route_to(node);
                follow(node, game_->ups(node.board, game_->playable(node.board)));
            }
            for (const Node& node : take_best(width)) {
                follow(node, game_->detours(node.board, game_->playable(node.board)));
            }
        }
        return std::nullopt;
    }

private:
    // How a board was reached. The first traces are blank, and stand for parts of the known win.
    struct Trace {
        std::uint32_t before = 0;
        Step step{};
    };

    struct Node {
        Board board;
        std::uint32_t trace;
        std::int16_t detours;
        std::int16_t at_least;  // the detours of any win through here
    };

    [[CANFIELD_FLATTEN]] void follow(const Node& node, const StepList& steps) {
        for (const Step step : steps) {
            if (game_->is_pointless(node.board, step)) continue;
            add(game_->after(node.board, step), {node.trace, step},
                node.detours + detour_of(node.board, step));
        }
    }

    [[nodiscard]] Node node_for(const Board& board, std::uint32_t trace, int detours) const {
        return {board, trace, static_cast<std::int16_t>(detours),
                static_cast<std::int16_t>(detours + game_->estimate(board))};
    }

    // The lower, the more promising.
    [[nodiscard]] int burden(const Node& node) const {
        const Board& board = node.board;
        const int up = count(board.foundations);
        if (!game_->counts_turns()) {
            return 3 * node.at_least + 4 * board.reserve_size - up + 2 * count_tangled(board);
        }
        // A board that has just been redealt is none the worse for the draws ahead of it.
        return 3 * (node.at_least - game_->draws_left(board) + count(board.talon)) +
               12 * board.reserve_size - up + 6 * count_tangled(board);
    }

    // About how many cards lie over a lower one of their suit. Each may be dear to move.
    static int count_tangled(const Board& board) {
        Cards tangled = 0;
        for (const Cards run : board.columns) {
            if (!wraps(run, board.roots)) continue;
            const auto [below, above] = Wrap(run, board.roots);
            tangled |= (above & higher_in_suit(below)) | kinds_with_both(run);
        }
        return count(tangled);
    }

    void add(const Board& board, Trace trace, int detours) {
        budget_->spend_node();
        const Node node = node_for(board, static_cast<std::uint32_t>(traces_.size()), detours);
        if (node.at_least > most_detours_ || !seen_.insert(board)) return;
        layer_.push_back(node);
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
        ranks.reserve(layer_.size());
        for (const Node& node : layer_) ranks.emplace_back(burden(node), ranks.size());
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
        std::uint32_t index = node.trace;
        for (; index >= known_->size(); index = traces_[index].before) {
            choices.push_back(traces_[index].step);
        }
        std::ranges::reverse(choices);
        return game_->extended({known_->begin(), known_->begin() + index}, choices);
    }

    const ShortGame* game_;
    const Route* known_;
    int most_detours_ = 0;
    Budget* budget_;
    BoardSet seen_;
    std::vector<Node> entrances_;  // the known win at its start, and after each detour
    std::vector<Node> layer_;
    std::vector<Trace> traces_;
    std::size_t bytes_ = 0;
};

}  // namespace

std::optional<Route> beam_search(const ShortGame& game, const Route& known, std::size_t width,
                                 Budget& budget) {
    return Beam(game, known, budget).run(width);
}

}  // namespace canfield
