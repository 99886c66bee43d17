#include "solver/expand.h"

#include <stdexcept>
#include <utility>

#include "support/compiler.h"

namespace canfield {
namespace {

class Expander {
public:
    explicit Expander(const LiteralGame& game) : game_(&game), board_(game.start()) {
        route_.reserve(kTypicalLength);
    }

    void play(Move move) {
        const int source = board_.column_of(move.card);
        if (move.up) {
            if (source != kNowhere) uncover(move.card);
            step(move.card, Step::kUp);
        } else if (move.target != Move::kAnywhere) {
            play_as_told(move, source);
        } else if (source != kNowhere) {
            if (!move_whole_column(source)) fail();
        } else {
            const int target = column_that_takes(move.card);
            step(move.card, target == kNowhere ? make_space() : target);
        }
    }

    Route take_route(int cards_up) {
        if (count(board_.foundations) < cards_up) {
            if (!game_->is_home(board_)) fail();
            run_home(board_, route_);
        }
        return std::move(route_);
    }

private:
    static constexpr int kTypicalLength = 128;

    [[noreturn]] static void fail() { throw std::logic_error("a line could not be expanded"); }

    void step(int card, int column) {
        const Step step = route_.emplace_back(Step::of(card, column));
        if (!game_->allows(board_, step)) fail();
        game_->play(board_, step);
    }

    template <class Test>
    [[nodiscard]] int find_top(Test test, int except = kNowhere) const {
        for (int column = 0; column < kColumns; ++column) {
            if (column != except && test(board_.tops[column])) return column;
        }
        return kNowhere;
    }

    [[nodiscard]] bool takes(Cards top, int card) const {
        return fitting(top, game_->rules()) & card_at(card);
    }

    [[nodiscard]] int column_that_takes(int card, int except = kNowhere) const {
        return find_top([&](Cards top) { return takes(top, card); }, except);
    }

    // The highest card of a column for which `test` holds.
    template <class Test>
    [[nodiscard]] int find_from_top(int column, Test test) const {
        int card = first_index(board_.tops[column]);
        while (!test(card)) card = board_.under(card);
        return card;
    }

    void play_as_told(Move move, int source) {
        if (source == kNowhere || (card_at(move.card) & board_.movable(game_->rules()))) {
            step(move.card, move.target);
        } else {
            hop_card_by_card(source, count(board_.run_from(move.card, source)), move.target);
        }
    }

    // With two spaces, the cards that have been lifted off move as a whole column between them.
    void hop_card_by_card(int source, int cards, int target) {
        const auto space_but = [this](int other) {
            const int space = find_top([](Cards top) { return !top; }, other);
            if (space == kNowhere) fail();
            return space;
        };
        // The last card goes to the target, so the one before it must not.
        int to = space_but(target);
        int from = space_but(to);
        if (cards % 2) std::swap(from, to);
        for (int left = cards; left > 0; --left) {
            if (left == 1) to = target;
            step(first_index(board_.tops[source]), to);
            if (left < cards) step(root_of(from), to);
            std::swap(from, to);
        }
    }

    // Moves the run from `card` on to a free slot, if there is one.
    bool hop_to_slot(int card, int source) {
        if (column_that_takes(card, source) == kNowhere && takes(board_.tops[source], card)) {
            // The slot is at the end of the run itself, which therefore holds all 26 kinds. Some
            // part of it fits on any other column, and takes the slot along.
            const int other = find_top([](Cards top) { return top != 0; }, source);
            if (other == kNowhere) return false;
            const Cards top = board_.tops[other];
            step(find_from_top(source, [&](int each) { return takes(top, each); }), other);
        }
        const int target = column_that_takes(card, source);
        if (target != kNowhere) step(card, target);
        return target != kNowhere;
    }

    [[nodiscard]] int root_of(int column) const {
        return first_index(board_.columns[column] & board_.roots);
    }

    bool move_whole_column(int source) { return hop_to_slot(root_of(source), source); }

    int make_space() {
        if (const int space = first_space(board_.columns); space != kNowhere) return space;
        for (int column = 0; column < kColumns; ++column) {
            if (board_.reserve_size == 0 && move_whole_column(column)) return column;
        }
        fail();
    }

    void uncover(int card) {
        // Making a space may move the card, and may offer its run a slot, so look again after it.
        while (!(card_at(card) & board_.uncovered())) {
            const int source = board_.column_of(card);
            const int above =
                find_from_top(source, [&](int each) { return board_.under(each) == card; });
            if (hop_to_slot(above, source)) return;
            if (const int space = first_space(board_.columns); space != kNowhere) {
                step(above, space);
            } else {
                make_space();
            }
        }
    }

    const LiteralGame* game_;
    Board board_;
    Route route_;
};

}  // namespace

[[CANFIELD_FLATTEN]] Route expand(const LiteralGame& game, const Line& line) {
    Expander expander(game);
    for (const Move move : line.moves) expander.play(move);
    return expander.take_route(line.cards_up);
}

}  // namespace canfield
