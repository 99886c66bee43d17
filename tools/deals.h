// Deals for the native programs, which have no Python to deal for them.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "rules/row.h"
#include "support/random.h"

namespace canfield {

// The row of a seed of the canfield scheme, as docs/reference/formats.md specifies it.
inline std::array<std::uint8_t, kRowSize> row_of_seed(std::uint64_t seed) {
    std::array<std::uint8_t, kPackSize> pack{};
    std::iota(pack.begin(), pack.end(), 0);
    Random random(seed);
    for (std::uint64_t size = kPackSize; size > 1;) {
        const std::uint64_t other = (random.next() >> 32) / ((std::uint64_t{1} << 32) / size);
        if (other < size) std::swap(pack[--size], pack[other]);
    }
    return row_of_deal(pack);
}

}  // namespace canfield
