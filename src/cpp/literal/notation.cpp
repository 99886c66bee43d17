#include "literal/notation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "rules/row.h"

namespace canfield {
namespace {

constexpr std::size_t kWordSize = 4;
constexpr std::string_view kRedealWord = "redeal";
using Word = std::array<char, kWordSize>;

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

int read_exact(std::string_view word) {
    if (word.size() == kWordSize) return read_word(word);
    return word == kRedealWord ? kRedeal : kNoSuchMove;
}

// Spells the word as we do, with a card move in upper case and a turn in lower.
int read_typed(std::string_view word) {
    const bool is_ten = word.starts_with("10");
    word.remove_prefix(is_ten);
    if (word.size() < kWordSize || word.size() > kRedealWord.size()) return kNoSuchMove;
    std::array<char, kRedealWord.size()> ours{};
    const auto [from, to] = word[2] == '-' ? std::pair('a', 'A') : std::pair('A', 'a');
    for (std::size_t place = 0; place < word.size(); ++place) {
        const int letter = word[place] - from;
        ours[place] = letter >= 0 && letter < 26 ? static_cast<char>(to + letter) : word[place];
    }
    if (is_ten) ours[0] = 'T';
    return read_exact({ours.data(), word.size()});
}

bool is_gap(char each) {
    return each == ' ' || each == ',' || each == '\n' || each == '\r' || each == '\t' ||
           each == ';';
}

}  // namespace

int read_move(std::string_view word) {
    const int code = read_exact(word);
    return code == kNoSuchMove ? read_typed(word) : code;
}

bool read_moves(std::string_view text, Solution& moves) {
    while (!text.empty()) {
        std::size_t size = kWordSize;
        int code = text.size() > size && text[size] == ' ' ? read_word(text) : kNoSuchMove;
        if (code == kNoSuchMove) [[unlikely]] {
            size = std::ranges::find_if(text, is_gap) - text.begin();
            code = read_move(text.substr(0, size));
            if (code == kNoSuchMove && size > 0) return false;
        }
        if (size > 0) moves.push_back(static_cast<MoveCode>(code));
        text.remove_prefix(std::min(size + 1, text.size()));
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
