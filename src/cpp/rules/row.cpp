#include "rules/row.h"

#include <numeric>

namespace canfield {
namespace {

// Places in the header.
constexpr int kBase = 0;
constexpr int kReserveSize = 1;
constexpr int kColumnSizes = 2;
constexpr int kWasteSize = kColumnSizes + kColumns;
constexpr int kStockSize = kWasteSize + 1;

// The ring index of each card if aces are the base, twice over so that any base is an offset.
constexpr auto kRingIndices = [] {
    std::array<std::uint8_t, std::size_t{2} * kPackSize> indices{};
    for (int name = 0; name < 2 * kPackSize; ++name) {
        const int suit = name % 4;
        const int colour = suit == 1 || suit == 2 ? 1 : 0;
        indices[name] = static_cast<std::uint8_t>(ring_index(name / 4 % kRanks, colour, suit / 2));
    }
    return indices;
}();

[[noreturn]] void refuse_column(int column, const std::string& fault) {
    throw std::invalid_argument("column " + std::to_string(column + 1) + fault);
}

}  // namespace

Position read_row(std::span<const std::uint8_t> row, int redeals, const Rules& rules) {
    require(row.size() == kRowSize, "a row has the wrong size");
    const int talon_size = row[kWasteSize] + row[kStockSize];
    require(row[kBase] < kRanks, "no such base rank");
    require(std::accumulate(&row[kReserveSize], &row[kRowHeader], 0) < kPackSize, "too many cards");
    require(row[kReserveSize] <= kMaxReserve, "reserve: it has more than the 13 cards dealt");
    require(talon_size <= kMaxTalon, "stock and waste: they have more than the 34 cards dealt");
    require(!rules.passes || (redeals >= 0 && redeals < *rules.passes),
            "redeals: there are more than the rules allow");

    Position position{.is_redealt = redeals > 0};
    Board& board = position.board;
    board.reserve_size = row[kReserveSize];
    board.waste_size = row[kWasteSize];
    board.redeals_left = rules.passes ? *rules.passes - 1 - redeals : 0;

    const int shift = kPackSize - 4 * row[kBase];
    int offset = kRowHeader;
    Cards seen = 0;
    const auto next_card = [&] {
        const std::uint8_t name = row[offset++];
        require(name < kPackSize, "no such card");
        const int card = kRingIndices[shift + name];
        require(!(seen & card_at(card)), "a card is doubled");
        seen |= card_at(card);
        position.names[card] = name;
        return card;
    };
    while (position.reserve.size() < board.reserve_size) position.reserve.push(next_card());
    for (int column = 0; column < kColumns; ++column) {
        const int size = row[kColumnSizes + column];
        if (size == 0 && board.reserve_size > 0) {
            refuse_column(column, " is empty, but the reserve would have filled it");
        }
        for (int place = 0; place < size; ++place) {
            const Cards card = card_at(next_card());
            if (place > 0 && !(card & board.fits(column, rules))) {
                refuse_column(column, ": " + card_name(row[offset - 1]) + " can't go on " +
                                          card_name(row[offset - 2]) + " under these rules");
            }
            board.put(column, card, card, card);
        }
    }
    for (int place = 0; place < talon_size; ++place) {
        const int card = next_card();
        position.talon.push(card);
        board.talon |= card_at(card);
    }
    while (seen != kAllCards) board.foundations |= card_at(next_card());
    require(!(predecessors(board.foundations & ~kBaseRank) & ~board.foundations),
            "a foundation has a gap");
    return position;
}

Row row_of_deal(const Pack& pack) {
    Row row{0, kMaxReserve, 1, 1, 1, 1, 0, kMaxTalon};
    row[kBase] = pack[0] / 4;
    std::ranges::rotate_copy(pack, pack.begin() + 1, &row[kRowHeader]);
    return row;
}

}  // namespace canfield
