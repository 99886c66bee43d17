#include "dealing/schemes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "dealing/twister.h"
#include "support/random.h"

namespace canfield {
namespace {

constexpr int kFirstColumnPlace = 1 + kMaxReserve;
constexpr int kFirstStockPlace = kFirstColumnPlace + kColumns;

constexpr Pack rank_by_rank(std::array<int, 4> suits) {
    Pack pack{};
    for (int place = 0; place < kPackSize; ++place) {
        pack[place] = static_cast<std::uint8_t>(place / 4 * 4 + suits[place % 4]);
    }
    return pack;
}

constexpr Pack suit_by_suit(std::array<int, 4> suits) {
    Pack pack{};
    for (int place = 0; place < kPackSize; ++place) {
        pack[place] = static_cast<std::uint8_t>(place % kRanks * 4 + suits[place / kRanks]);
    }
    return pack;
}

constexpr Pack kInOrder = rank_by_rank({0, 1, 2, 3});

template <class Choose>
Pack shuffled(Pack pack, Choose choose_among) {
    for (std::uint32_t size = kPackSize; size > 1; --size) {
        std::swap(pack[size - 1], pack[choose_among(size)]);
    }
    return pack;
}

template <class NextWord>
Pack evenly_shuffled(const Pack& pack, NextWord next_word) {
    static constexpr auto kWordsForEachChoice = [] {
        std::array<std::uint32_t, kPackSize + 1> words{};
        for (int size = 2; size <= kPackSize; ++size) words[size] = (std::uint64_t{1} << 32) / size;
        return words;
    }();
    return shuffled(pack, [&](std::uint32_t size) {
        std::uint32_t choice = size;
        while (choice >= size) choice = next_word() / kWordsForEachChoice[size];
        return choice;
    });
}

// PySolFC deals from the other end, and its columns from left to right.
Pack as_pysol_deals(Pack pack) {
    std::ranges::reverse(pack);
    std::reverse(&pack[kFirstColumnPlace], &pack[kFirstStockPlace]);
    return pack;
}

}  // namespace

Pack canfield_pack(std::uint64_t seed) {
    Random random(seed);
    return evenly_shuffled(kInOrder,
                           [&] { return static_cast<std::uint32_t>(random.next() >> 32); });
}

Pack solvitaire_pack(std::uint64_t seed) {
    static constexpr Pack kUnshuffled = rank_by_rank({0, 2, 3, 1});
    Twister twister(static_cast<std::uint32_t>(seed));
    Pack pack = evenly_shuffled(kUnshuffled, [&] { return twister.next(); });
    std::reverse(&pack[1], &pack[kFirstStockPlace]);
    return pack;
}

Pack pysol_pack(std::uint64_t number) {
    constexpr std::uint64_t kFirstTwisterNumber = 32'000;
    if (number < kFirstTwisterNumber) return microsoft_pack(number);
    const std::array words{static_cast<std::uint32_t>(number),
                           static_cast<std::uint32_t>(number >> 32)};
    return twister_pack(std::span(words).first(words[1] ? 2 : 1));
}

Pack microsoft_pack(std::uint64_t number) {
    auto state = static_cast<std::uint32_t>(number);
    return as_pysol_deals(shuffled(kInOrder, [&](std::uint32_t size) {
        state = state * 214'013 + 2'531'011;
        const std::uint32_t high = state >> 16;
        if (number >> 32) return (high + 1) % size;
        return (number >> 31 ? high | 0x8000 : high & 0x7FFF) % size;
    }));
}

Pack twister_pack(std::span<const std::uint32_t> words_of_number) {
    constexpr std::size_t kMostWords = 624;
    require(!words_of_number.empty() && words_of_number.size() <= kMostWords, "no such seed");
    static constexpr Pack kUnshuffled = suit_by_suit({0, 3, 2, 1});
    Twister twister = Twister::of_key(words_of_number);
    return as_pysol_deals(shuffled(kUnshuffled, [&](std::uint32_t size) {
        return static_cast<std::uint32_t>(twister.fraction() * size);
    }));
}

}  // namespace canfield
