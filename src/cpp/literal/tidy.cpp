#include "literal/tidy.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "literal/beam.h"
#include "literal/board_set.h"
#include "support/compiler.h"

namespace canfield {
namespace {

// A step that names the card to go on, as leaving out another step may change that card's column.
struct Intent {
    Cards onto = 0;  // none for a space
    std::int8_t card = 0;
    bool up = false;
};

class Tidier {
public:
    Tidier(const LiteralGame& game, const Route& route, bool is_win)
        : game_(&game), is_win_(is_win) {
        line_.reserve(route.size());
        std::vector<BoardKey> keys;  // of the board before each intent
        keys.reserve(route.size());
        std::ptrdiff_t last_entry = 0;
        Board board = game.start();
        for (const Step step : route) {
            if (is_home(board)) break;
            keys.emplace_back(board);
            line_.push_back({step.is_up() ? 0 : board.tops[step.column], step.card, step.is_up()});
            taken_back_ |= board.foundations & card_at(step.card);
            const int yet_to_enter = board.yet_to_enter();
            game.play(board, step);
            // Cut out any circle. None passes through a card entering play.
            if (board.yet_to_enter() < yet_to_enter) last_entry = std::ssize(keys);
            keys.erase(std::find(keys.begin() + last_entry, keys.end(), BoardKey(board)),
                       keys.end());
            line_.resize(keys.size());
        }
        goal_ = is_win ? kAllCards : board.foundations;
        Route rest;
        if (is_win) run_home(board, rest);
        for (const Step step : rest) line_.push_back({0, step.card, true});
    }

    // Goes through the line once, and keeps only the steps that the rest of it needs. It tries to
    // do without only the first `doubtful`, and then sets that to those which came before its last
    // cut.
    Route sweep(std::size_t& doubtful) {
        const std::size_t to_try = std::exchange(doubtful, 0);
        Route route;
        route.reserve(line_.size() + kPackSize);
        Board board = game_->start();
        for (std::size_t index = 0; index < line_.size() && !is_home(board); ++index) {
            const Intent intent = line_[index];
            const bool may_be_needless =
                index < to_try && (!intent.up || (card_at(intent.card) & taken_back_));
            const std::optional<Step> step =
                is_met(board, intent) ? std::nullopt : step_for(board, intent);
            if (!step || (may_be_needless && reaches_goal(board, index + 1))) {
                doubtful = route.size();
            } else {
                game_->play(board, route.emplace_back(*step));
            }
        }
        if (is_win_) run_home(board, route);
        return route;
    }

private:
    [[nodiscard]] bool is_home(const Board& board) const {
        return game_->is_home(board) && is_win_;
    }

    static bool is_met(const Board& board, Intent intent) {
        const Cards card = card_at(intent.card);
        if (intent.up) return card & board.foundations;
        if (card & board.roots) return !intent.onto;
        return (card & board.in_columns()) && card_at(board.under(intent.card)) == intent.onto;
    }

    // If the card to go on is not free, its twin serves, or else a space.
    [[nodiscard]] std::optional<Step> step_for(const Board& board, Intent intent) const {
        Step step{intent.card, Step::kUp};
        if (!intent.up) {
            const Cards uncovered = board.uncovered();
            const Cards onto =
                intent.onto & uncovered ? intent.onto : kinds_with_any(intent.onto) & uncovered;
            const int column =
                onto ? board.column_of(first_index(onto)) : first_space(board.columns);
            if (column == kNowhere) return std::nullopt;
            step.column = static_cast<std::int8_t>(column);
        }
        return game_->allows(board, step) ? std::optional(step) : std::nullopt;
    }

    // Whether the line from `index` on does its job, without any placement that can't be made.
    [[nodiscard]] bool reaches_goal(Board board, std::size_t index) const {
        for (; index < line_.size(); ++index) {
            const Intent intent = line_[index];
            if (is_met(board, intent)) continue;
            if (const std::optional<Step> step = step_for(board, intent)) {
                game_->play(board, *step);
                if (is_home(board)) return true;
            } else if (intent.up) {
                return false;
            }
        }
        return board.foundations == goal_;
    }

    const LiteralGame* game_;
    bool is_win_;
    std::vector<Intent> line_;
    Cards taken_back_ = 0;
    Cards goal_ = 0;
};

}  // namespace

[[CANFIELD_FLATTEN]] Route tidy(const LiteralGame& game, Route route, int cards_up) {
    for (std::size_t doubtful = route.size(); doubtful > 0;) {
        route = Tidier(game, route, cards_up == kPackSize).sweep(doubtful);
    }
    return route;
}

Route shorten(const Position& position, const Rules& rules, Route win, const Budget& solving) {
    constexpr std::size_t kLongWin = 110;
    constexpr std::size_t kWidth = 32;
    constexpr Nodes kMostNodes = 100'000;
    // Only a run that moves a card at a time makes a win much longer than it need be.
    if (rules.runs != Runs::kTopOrWhole || win.size() <= kLongWin) return win;
    const ShortGame game(position, rules, {});
    Budget budget({kMostNodes}, [&solving] { return solving.is_out_of_time(); });
    within_limits([&] {
        if (auto route = beam_search(game, win, kWidth, budget))
            win = tidy(game, std::move(*route), kPackSize);
    });
    return win;
}

}  // namespace canfield
