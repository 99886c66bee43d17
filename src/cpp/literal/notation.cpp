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

// What a character adds to the code of a card move. Any other makes the sum too large for one.
constexpr auto values_of(std::string_view names, int step) {
    std::array<std::uint16_t, 256> values{};
    values.fill(kDraw);
    for (int index = 0; index < std::ssize(names); ++index) {
        values[static_cast<unsigned char>(names[index])] = static_cast<std::uint16_t>(index * step);
    }
    return values;
}

// Draws and card moves come in no order, so this doesn't branch on which it has.
int read_word(std::string_view word) {
    static constexpr auto kOfRank = values_of(kRankNames, 4 * kTargets);
    static constexpr auto kOfSuit = values_of(kSuitNames, kTargets);
    static constexpr auto kOfTarget = values_of(kTargetNames, 1);
    const auto at = [word](int place) { return static_cast<unsigned char>(word[place]); };
    const int code = std::min(kOfRank[at(0)] + kOfSuit[at(1)] + kOfTarget[at(3)], kDraw);
    return std::memcmp(word.data(), kWords[code].data(), kWordSize) == 0 ? code : kNoSuchMove;
}

}  // namespace

int read_move(std::string_view word) {
    if (word.size() == kWordSize) return read_word(word);
    return word == kRedealWord ? kRedeal : kNoSuchMove;
}

bool read_moves(std::string_view text, Solution& moves) {
    while (!text.empty()) {
        const std::size_t size = text[0] == kRedealWord[0] ? kRedealWord.size() : kWordSize;
        const int code = read_move(text.substr(0, size));
        if (code == kNoSuchMove) return false;
        moves.push_back(static_cast<MoveCode>(code));
        if (text.size() <= size) return text.size() == size;
        if (text[size] != ' ' && text[size] != '\n') return false;
        text.remove_prefix(size + 1);
    }
    return true;
}

bool read_listed_moves(std::string_view text, Solution& moves) {
    while (text.size() > 1 && text[0] == '"') {
        const std::size_t size = text[1] == kRedealWord[0] ? kRedealWord.size() : kWordSize;
        if (text.size() < size + 2 || text[size + 1] != '"') return false;
        const int code = read_move(text.substr(1, size));
        if (code == kNoSuchMove) return false;
        moves.push_back(static_cast<MoveCode>(code));
        text.remove_prefix(size + 2);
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
