// Random numbers that are the same with every compiler, which the standard distributions are not.
#pragma once

#include <cstdint>

namespace canfield {

// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t value = state_ += 0x9E37'79B9'7F4A'7C15;
        value = (value ^ value >> 30) * 0xBF58'476D'1CE4'E5B9;
        value = (value ^ value >> 27) * 0x94D0'49BB'1331'11EB;
        return value ^ value >> 31;
    }

    int below(int bound) { return static_cast<int>((next() >> 32) * bound >> 32); }

private:
    std::uint64_t state_;
};

}  // namespace canfield
