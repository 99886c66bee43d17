#include "c/positions.h"

#include <array>
#include <iterator>
#include <utility>

#include "c/text.h"
#include "rules/row.h"

namespace canfield::c {
namespace {

constexpr int kSuits = 4;
constexpr int kMostRedeals = 1'000'000'000;
constexpr int kNone = -1;

template <std::size_t Size>
std::string_view text_of(const char (&field)[Size], const char* name) {
    const std::string_view whole(field, Size);
    const std::size_t size = whole.find('\0');
    if (size == std::string_view::npos) refuse(std::string(name) + ": its text is too long");
    return whole.substr(0, size);
}

int index_among(std::string_view names, std::string_view name) {
    const std::size_t place =
        name.size() == 1 ? names.find(in_upper_case(name[0])) : std::string_view::npos;
    return place == std::string_view::npos ? kNone : static_cast<int>(place);
}

int rank_named(std::string_view name) { return index_among(kRankNames, name == "10" ? "T" : name); }

template <class Visit>
void for_each_card(const canfield_pile& pile, const char* name, Visit visit) {
    std::string_view text = text_of(pile, name);
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const int rank = rank_named(word.substr(0, word.size() - 1));
        const int suit = index_among(kSuitNames, word.substr(word.size() - 1));
        if (rank == kNone || suit == kNone) {
            refuse(std::string(name) + ": " + quote(word) +
                   " is not a card; write a rank and a suit, such as TH or 10h");
        }
        visit(kSuits * rank + suit);
    }
}

// Fills a row pile by pile, and knows where each card was found.
class RowReader {
public:
    void add_pile(const canfield_pile& pile, const char* name) {
        const int start = end_;
        for_each_card(pile, name, [&](int card) { add(card, name); });
        row_[++piles_] = static_cast<std::uint8_t>(end_ - start);
    }

    // They come last. `base` may be kNone.
    Row with_foundations(const canfield_pile& pile, int base) {
        std::array<bool, kSuits> is_started{};
        for_each_card(pile, "foundations", [&](int top) {
            if (std::exchange(is_started[top % kSuits], true)) {
                refuse("foundations: " + card_name(top) +
                       " shares its suit with another; give only top cards");
            }
            if (base == kNone) base = lowest_under(top) / kSuits;
            for (int card = top; add(card, "foundations"), card / kSuits != base;) {
                card = before(card);
            }
        });
        require(is_started != std::array<bool, kSuits>{},
                "foundations: there must be at least one card, as the deal starts one");
        for (int card = 0; card < kPackSize; ++card) {
            if (!pile_of_[card]) refuse(card_name(card) + " is missing");
        }
        row_[0] = static_cast<std::uint8_t>(base);
        return row_;
    }

private:
    static int before(int card) { return (card + kPackSize - kSuits) % kPackSize; }

    void add(int card, const char* pile) {
        if (pile_of_[card]) {
            refuse(card_name(card) + " is doubled (" + pile_of_[card] + ", " + pile + ")" +
                   (piles_ == kRowHeader - 1 ? "; check the base" : ""));
        }
        pile_of_[card] = pile;
        row_[end_++] = static_cast<std::uint8_t>(card);
    }

    // A foundation holds the cards of its suit that are nowhere else.
    [[nodiscard]] int lowest_under(int top) const {
        int card = top;
        while (before(card) != top && !pile_of_[before(card)]) card = before(card);
        return card;
    }

    Row row_{};
    std::array<const char*, kPackSize> pile_of_{};
    int piles_ = 0;
    int end_ = kRowHeader;
};

class PileWriter {
public:
    explicit PileWriter(canfield_pile& pile) : start_(std::begin(pile)), end_(start_) {}

    void add(int card) {
        if (end_ != start_) *end_++ = ' ';
        *end_++ = kRankNames[card / kSuits];
        *end_++ = kSuitNames[card % kSuits];
    }

private:
    char* start_;
    char* end_;
};

}  // namespace

PlayedGame read_position(const canfield_position& given, const Rules& rules) {
    const std::string_view base = text_of(given.base, "base");
    if (!base.empty() && rank_named(base) == kNone) {
        refuse("base: " + quote(base) + " is not a rank; write one of A 2 3 4 5 6 7 8 9 T J Q K");
    }
    require(given.redeals >= 0 && given.redeals <= kMostRedeals,
            "redeals must be a whole number from 0 to 1,000,000,000");
    constexpr std::array kColumnNames{"column 1", "column 2", "column 3", "column 4"};
    RowReader reader;
    reader.add_pile(given.reserve, "reserve");
    for (int column = 0; column < kColumns; ++column) {
        reader.add_pile(given.columns[column], kColumnNames[column]);
    }
    reader.add_pile(given.waste, "waste");
    reader.add_pile(given.stock, "stock");
    const Row row = reader.with_foundations(given.foundations, rank_named(base));
    return {read_row(row, given.redeals, rules), given.redeals, rules};
}

canfield_position write_position(const Position& position, int redeals) {
    const Board& board = position.board;
    canfield_position written{.redeals = redeals};
    written.base[0] = kRankNames[position.names[first_index(kBaseRank)] / kSuits];

    PileWriter foundations(written.foundations);
    const Cards tops = board.foundations & ~predecessors(board.foundations & ~kBaseRank);
    for (int suit = 0; suit < kSuits; ++suit) {
        for (Cards rest = tops; rest; rest &= rest - 1) {
            const int card = position.names[first_index(rest)];
            if (card % kSuits == suit) foundations.add(card);
        }
    }
    PileWriter reserve(written.reserve);
    for (int place = 0; place < position.reserve.size(); ++place) {
        reserve.add(position.names[position.reserve[place]]);
    }
    for (int column = 0; column < kColumns; ++column) {
        std::array<int, kPackSize> from_the_top{first_index(board.tops[column])};
        const int size = count(board.columns[column]);
        for (int depth = 1; depth < size; ++depth) {
            from_the_top[depth] = board.under(from_the_top[depth - 1]);
        }
        PileWriter cards(written.columns[column]);
        for (int depth = size; depth-- > 0;) cards.add(position.names[from_the_top[depth]]);
    }
    const int waste_size = board.waste_size;
    PileWriter waste(written.waste);
    PileWriter stock(written.stock);
    for (int place = 0; place < position.talon.size(); ++place) {
        (place < waste_size ? waste : stock).add(position.names[position.talon[place]]);
    }
    return written;
}

}  // namespace canfield::c
