// MT19937, seeded in both of the ways that the schemes need.
//
// A shuffle uses a sixth of the state at most, so each word is made only when it is wanted.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace canfield {

class Twister {
public:
    // As `std::mt19937(seed)`.
    constexpr explicit Twister(std::uint32_t seed) { state_[0] = seed; }

    // As Python's `random.Random(number)`, given the words of the number from the lowest up.
    static Twister of_key(std::span<const std::uint32_t> key);

    std::uint32_t next() {
        seed_up_to(std::min(place_ + kFar + 1, kSize));
        const std::uint32_t following = wrapped(place_ + 1);
        const std::uint32_t joined = (state_[place_] & kTopBit) | (state_[following] & ~kTopBit);
        std::uint32_t word = state_[place_] =
            state_[wrapped(place_ + kFar)] ^ joined >> 1 ^ (joined & 1) * 0x9908'B0DF;
        place_ = following;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C'5680;
        word ^= word << 15 & 0xEFC6'0000;
        return word ^ word >> 18;
    }

    // As Python's `random()`.
    double fraction() {
        const std::uint64_t high = next() >> 5;
        return static_cast<double>(high << 26 | next() >> 6) * 0x1p-53;
    }

private:
    static constexpr std::uint32_t kSize = 624;
    static constexpr std::uint32_t kFar = 397;
    static constexpr std::uint32_t kTopBit = 0x8000'0000;

    static constexpr std::uint32_t wrapped(std::uint32_t place) {
        return place < kSize ? place : place - kSize;
    }

    static constexpr std::uint32_t scrambled(std::uint32_t word, std::uint32_t multiplier) {
        return (word ^ word >> 30) * multiplier;
    }

    constexpr void seed_up_to(std::uint32_t end) {
        std::uint32_t word = state_[seeded_ - 1];
        for (std::uint32_t place = seeded_; place < end; ++place) {
            state_[place] = word = scrambled(word, 1'812'433'253) + place;
        }
        seeded_ = std::max(seeded_, end);
    }

    std::array<std::uint32_t, kSize> state_{};
    std::uint32_t seeded_ = 1;
    std::uint32_t place_ = 0;
};

// The key must be no longer than the state.
inline Twister Twister::of_key(std::span<const std::uint32_t> key) {
    static constexpr Twister kBeforeTheKey = [] {
        Twister twister(19'650'218);
        twister.seed_up_to(kSize);
        return twister;
    }();
    Twister twister = kBeforeTheKey;
    std::uint32_t word = twister.state_[0];
    std::uint32_t place = 0;
    const auto mix_next = [&](std::uint32_t multiplier) -> std::uint32_t {
        place = place + 1 < kSize ? place + 1 : 1;
        return twister.state_[place] ^ scrambled(word, multiplier);
    };
    for (std::uint32_t step = 0, index = 0; step < kSize; ++step) {
        word = mix_next(1'664'525) + key[index] + index;
        twister.state_[place] = word;
        index = index + 1 < key.size() ? index + 1 : 0;
    }
    for (std::uint32_t step = 1; step < kSize; ++step) {
        word = mix_next(1'566'083'941);
        twister.state_[place] = word -= place;
    }
    twister.state_[0] = kTopBit;
    return twister;
}

}  // namespace canfield
