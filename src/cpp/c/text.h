// Reading a caller's text, and refusing it.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace canfield::c {

[[noreturn]] inline void refuse(const std::string& fault) { throw std::invalid_argument(fault); }

// Short and in ASCII, so that a message is text whatever it quotes.
inline std::string quote(std::string_view text) {
    constexpr std::size_t kMostQuoted = 40;
    std::string quoted(text.substr(0, kMostQuoted));
    std::ranges::replace_if(quoted, [](char each) { return each < ' ' || each > '~'; }, '?');
    return "'" + quoted + (text.size() > kMostQuoted ? "...'" : "'");
}

// Takes the first word from `text`. It is empty if there is none.
inline std::string_view take_word(std::string_view& text) {
    const auto is_gap = [](char each) {
        return each == ' ' || each == ',' || (each >= '\t' && each <= '\r');
    };
    text.remove_prefix(std::ranges::find_if_not(text, is_gap) - text.begin());
    const std::string_view word = text.substr(0, std::ranges::find_if(text, is_gap) - text.begin());
    text.remove_prefix(word.size());
    return word;
}

// The standard functions go by the caller's locale.
constexpr char in_upper_case(char each) {
    return each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
}

constexpr char in_lower_case(char each) {
    return each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
}

inline std::optional<std::uint64_t> number_in(std::string_view text) {
    std::uint64_t number = 0;
    const char* const end = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return stop == end && error == std::errc() ? std::optional(number) : std::nullopt;
}

inline std::uint64_t whole_number(std::string_view text, const std::string& name,
                                  std::uint64_t least, std::uint64_t most) {
    const std::optional<std::uint64_t> number = number_in(text);
    if (number && *number >= least && *number <= most) return *number;
    refuse(name + " must be a whole number from " + std::to_string(least) + " to " +
           std::to_string(most) + ", not " + quote(text));
}

}  // namespace canfield::c
