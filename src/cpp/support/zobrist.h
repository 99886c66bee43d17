// Zobrist hashing: each bit of a packed key has its own random number, and the hash is the
// exclusive-or of those of the set bits.
//
// The numbers are successive states of the CRC-32C shift register. That lets a processor with the
// CRC instruction hash a whole key in two steps, which is cheaper than updating a hash move by
// move. Elsewhere the same numbers are combined a byte at a time.
#pragma once

#include <array>
#include <cstdint>

#if defined(__SSE4_2__) || (defined(_M_X64) && defined(__AVX2__))
#include <nmmintrin.h>
#define CANFIELD_CRC _mm_crc32_u64
#elif defined(__ARM_FEATURE_CRC32)
#include <arm_acle.h>
#define CANFIELD_CRC __crc32cd
#elif defined(_M_ARM64) && !defined(__clang__)  // Windows runs on no Arm without it
#include <intrin.h>
#define CANFIELD_CRC __crc32cd
#endif

namespace canfield {

#ifdef CANFIELD_CRC

inline std::uint32_t zobrist(std::uint64_t first, std::uint64_t second) {
    return static_cast<std::uint32_t>(CANFIELD_CRC(CANFIELD_CRC(0, first), second));
}

#else

inline constexpr auto kZobristBytes = [] {
    constexpr std::uint32_t kPolynomial = 0x82F63B78;
    std::array<std::array<std::uint32_t, 256>, 16> table{};
    std::uint32_t number = kPolynomial;
    for (int bit = 127; bit >= 0; --bit) {
        for (int byte = 0; byte < 256; ++byte) {
            if (byte >> bit % 8 & 1) table[bit / 8][byte] ^= number;
        }
        number = number >> 1 ^ (number & 1 ? kPolynomial : 0);
    }
    return table;
}();

inline std::uint32_t zobrist(std::uint64_t first, std::uint64_t second) {
    std::uint32_t hash = 0;
    for (int byte = 0; byte < 8; ++byte) {
        hash ^= kZobristBytes[byte][first >> 8 * byte & 255];
        hash ^= kZobristBytes[8 + byte][second >> 8 * byte & 255];
    }
    return hash;
}

#endif

}  // namespace canfield
