#include "literal/notation.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace canfield {
namespace {

constexpr std::size_t kWordSize = 4;
constexpr std::string_view kRedealWord = "redeal";
using Word = std::array<char, kWordSize>;

constexpr std::string_view kRankNames = "A23456789TJQK";
constexpr std::string_view kSuitNames = "CDHS";
constexpr std::string_view kTargetNames = "F1234";

constexpr auto kWords = [] {
    std::array<Word, kDraw + 1> words{};
    for (int code = 0; code < kDraw; ++code) {
        const int card = code / kTargets;
        words[code] = {kRankNames[card / 4], kSuitNames[card % 4], '-',
                       kTargetNames[code % kTargets]};
    }
    words[kDraw] = {'d', 'r', 'a', 'w'};
    return words;
}();

constexpr char kLowerCase = 'a' - 'A';

// What a character adds to the code of a card move. Any other makes the sum too large for one.
constexpr auto values_of(std::string_view names, int step) {
    std::array<std::uint16_t, 256> values{};
    values.fill(kDraw);
    for (int index = 0; index < std::ssize(names); ++index) {
        const auto name = static_cast<unsigned char>(names[index]);
        values[name] = values[name | kLowerCase] = static_cast<std::uint16_t>(index * step);
    }
    return values;
}

// Whether the text starts with these four letters, in either case.
bool starts_like(std::string_view text, std::string_view letters) {
    std::uint32_t given = 0;
    std::uint32_t wanted = 0;
    std::memcpy(&given, text.data(), kWordSize);
    std::memcpy(&wanted, letters.data(), kWordSize);
    return (given | 0x01010101U * kLowerCase) == wanted;
}

// Takes the move at the start of a text. Draws and card moves come in no order, so this doesn't
// branch on which it has.
int take_move(std::string_view& text) {
    static constexpr auto kOfRank = values_of(kRankNames, 4 * kTargets);
    static constexpr auto kOfSuit = values_of(kSuitNames, kTargets);
    static constexpr auto kOfTarget = values_of(kTargetNames, 1);
    const bool is_ten = text.starts_with("10");
    text.remove_prefix(is_ten);
    if (text.size() < kWordSize) return kNoSuchMove;
    if (starts_like(text, kRedealWord)) {
        if (text.size() < kRedealWord.size() || !starts_like(text.substr(2), "deal"))
            return kNoSuchMove;
        text.remove_prefix(kRedealWord.size());
        return kRedeal;
    }
    const auto at = [text](int place) { return static_cast<unsigned char>(text[place]); };
    const int code = kOfRank[is_ten ? 'T' : at(0)] + kOfSuit[at(1)] + kOfTarget[at(3)];
    const int is_card_move = static_cast<int>(code < kDraw) & static_cast<int>(at(2) == '-');
    const int is_move = is_card_move | static_cast<int>(starts_like(text, "draw"));
    text.remove_prefix(kWordSize);
    return is_move ? std::min(code, kDraw) : kNoSuchMove;
}

bool is_gap(char each) {
    return each == ' ' || each == ',' || each == '\n' || each == '\r' || each == '\t' ||
           each == ';';
}

}  // namespace

int read_move(std::string_view word) {
    const int code = take_move(word);
    return word.empty() ? code : kNoSuchMove;
}

bool read_moves(std::string_view text, Solution& moves) {
    while (true) {
        while (!text.empty() && is_gap(text[0])) text.remove_prefix(1);
        if (text.empty()) return true;
        const int code = take_move(text);
        if (code == kNoSuchMove || !(text.empty() || is_gap(text[0]))) return false;
        moves.push_back(static_cast<MoveCode>(code));
    }
}

bool read_listed_moves(std::string_view text, Solution& moves) {
    while (text.starts_with('"')) {
        text.remove_prefix(1);
        const int code = take_move(text);
        if (code == kNoSuchMove || !text.starts_with('"')) return false;
        moves.push_back(static_cast<MoveCode>(code));
        text.remove_prefix(1);
        if (!text.starts_with(',')) return text.empty();
        text.remove_prefix(text.starts_with(", ") ? 2 : 1);
    }
    return false;
}

std::string write_moves(std::span<const MoveCode> line, std::string_view gap) {
    std::string text(count_moves(line) * (kRedealWord.size() + gap.size()), ' ');
    char* end = text.data();
    for_each_move(line, [&](int code) {
        end = code == kRedeal ? std::ranges::copy(kRedealWord, end).out
                              : std::ranges::copy(kWords[code], end).out;
        for (const char character : gap) *end++ = character;
    });
    text.resize(line.empty() ? 0 : end - text.data() - gap.size());
    return text;
}

}  // namespace canfield
