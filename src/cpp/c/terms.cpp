#include "c/terms.h"

#include <array>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "c/text.h"
#include "dealing/schemes.h"

namespace canfield::c {
namespace {

struct Preset {
    std::string_view name;
    Rules rules;
};

constexpr Preset kPresets[]{
    {"canfield", checked_rules(3, {}, "any", true, "free", "any")},
    {"demon", checked_rules(3, {}, "any", false, "foundation-only", "any")},
    {"strict", checked_rules(3, {}, "whole", false, "foundation-only", "waste")},
    {"pysol", checked_rules(3, {}, "top-or-whole", false, "free", "any")},
    {"rainfall", checked_rules(1, 3, "top-or-whole", false, "free", "any")},
    {"casino", checked_rules(1, 1, "top-or-whole", false, "free", "any")},
    {"classic", checked_rules(3, {}, "whole", false, "free", "waste")},
};

constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();
constexpr Scheme kSchemes[]{
    {"canfield", 0, kLargest, canfield_pack},
    {"solvitaire", 0, (std::uint64_t{1} << 31) - 1, solvitaire_pack},
    {"pysol", 1, kLargest, pysol_pack},
};

// The place among `choices` of the one that has this name.
template <class Choices, class Name = std::identity>
std::size_t chosen(std::string_view given, const Choices& choices, std::string_view what,
                   Name name_of = {}) {
    for (std::size_t place = 0; place < std::size(choices); ++place) {
        if (std::invoke(name_of, choices[place]) == given) return place;
    }
    std::string listed;
    for (std::size_t place = 0; place < std::size(choices); ++place) {
        if (place > 0) listed += place + 1 < std::size(choices) ? ", " : " or ";
        listed += std::invoke(name_of, choices[place]);
    }
    refuse(std::string(what) + " must be " + listed + ", not " + quote(given));
}

constexpr std::array kFields{"draw", "passes", "runs", "take_back", "base_cards", "spaces"};

void change(Rules& rules, std::string_view field, std::string_view value) {
    constexpr int kMostPasses = 1'000'000;
    if (field == "draw") {
        rules.draw = static_cast<int>(whole_number(value, "draw", 1, 3));
    } else if (field == "passes" && (value == "none" || value == "unlimited")) {
        rules.passes.reset();
    } else if (field == "passes") {
        rules.passes = static_cast<int>(whole_number(value, "passes", 1, kMostPasses));
    } else if (field == "runs") {
        rules.runs =
            static_cast<Runs>(chosen(value, std::array{"any", "whole", "top-or-whole"}, field));
    } else if (field == "take_back") {
        rules.take_back = chosen(value, std::array{"true", "false"}, field) == 0;
    } else if (field == "base_cards") {
        rules.free_base = chosen(value, std::array{"free", "foundation-only"}, field) == 0;
    } else {
        rules.spaces_from_waste = chosen(value, std::array{"any", "waste"}, field) == 1;
    }
}

// From the lowest of 32 bits up, or none if the text is no number above 0. PySolFC shows a long
// one in groups.
std::vector<std::uint32_t> words_of_number(std::string_view text) {
    constexpr int kMostDigits = 1000;
    std::vector<std::uint32_t> words;
    int digits = 0;
    for (const char each : text) {
        if (digits > 0 && (each == '-' || each == '_' || each == ' ')) continue;
        if (each < '0' || each > '9') return {};
        if (++digits > kMostDigits) refuse("the seed is too long; the limit is 1,000 digits");
        std::uint64_t carry = each - '0';
        for (std::uint32_t& word : words) {
            carry += std::uint64_t{word} * 10;
            word = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
        if (carry) words.push_back(static_cast<std::uint32_t>(carry));
    }
    return words;
}

Pack read_pysol_seed(std::string_view seed) {
    constexpr std::uint64_t kLastMicrosoftNumber = (std::uint64_t{1} << 33) - 1;
    const std::string_view text = seed.substr(seed.starts_with('#'));
    if (text.starts_with("ms")) {
        return microsoft_pack(
            whole_number(text.substr(2), "the number after ms", 1, kLastMicrosoftNumber));
    }
    const std::vector<std::uint32_t> words = words_of_number(text);
    if (words.empty()) {
        refuse(quote(seed) + " is not a seed of the pysol scheme; write a number from 1, such as " +
               "12345 or #12345, or one such as ms123");
    }
    return words.size() == 1 ? pysol_pack(words[0]) : twister_pack(words);
}

}  // namespace

Rules read_rules(std::string_view text) {
    constexpr std::size_t kLongest = 1000;
    require(text.size() <= kLongest, "the rules are too long; the limit is 1,000 characters");
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), in_lower_case);
    text = lowered;
    Rules rules = kPresets[chosen(take_word(text), kPresets, "rules", &Preset::name)].rules;
    if (const std::string_view word = take_word(text); !word.empty() && word != "with") {
        refuse("expected 'with' after the preset, as in 'demon with draw=1', not " + quote(word));
    }
    std::array<bool, kFields.size()> is_given{};
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::string_view field = word.substr(0, word.find('='));
        if (std::exchange(is_given[chosen(field, kFields, "a rule")], true)) {
            refuse("the rules give " + std::string(field) + " twice");
        }
        change(rules, field, word.substr(std::min(field.size() + 1, word.size())));
    }
    return rules;
}

const Scheme& Scheme::named(std::string_view name) {
    return kSchemes[chosen(name, kSchemes, "scheme", &Scheme::name)];
}

Pack Scheme::read_seed(std::string_view seed) const {
    if (name == "pysol") return read_pysol_seed(seed);
    const std::string what = "a seed of the " + std::string(name) + " scheme";
    return pack_of(whole_number(seed, what, first_seed, last_seed));
}

}  // namespace canfield::c
