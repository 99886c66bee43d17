// Whether this processor has the instructions of the tuned build, as CMakeLists.txt chooses them.
#pragma once

#if defined(_M_X64) && defined(_MSC_VER) && !defined(_M_ARM64EC)
#include <immintrin.h>
#include <intrin.h>
#define CANFIELD_HAS_TUNED_BUILD 1
#elif defined(__x86_64__)
#include <cpuid.h>
#define CANFIELD_HAS_TUNED_BUILD 1
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#define CANFIELD_HAS_TUNED_BUILD 1
#endif

namespace canfield {

#ifndef CANFIELD_HAS_TUNED_BUILD

inline bool runs_tuned_build() { return false; }

#elif defined(__aarch64__)

inline bool runs_tuned_build() { return getauxval(AT_HWCAP) & HWCAP_CRC32; }

#else

// What the CPUID instruction leaves in its registers.
struct Features {
    explicit Features(unsigned leaf) {
#ifdef _MSC_VER
        int words[4];
        __cpuid(words, static_cast<int>(leaf & 0x8000'0000));
        if (static_cast<unsigned>(words[0]) < leaf) return;
        __cpuidex(words, static_cast<int>(leaf), 0);
        eax = words[0], ebx = words[1], ecx = words[2], edx = words[3];
#else
        __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx);
#endif
    }

    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

inline bool runs_tuned_build() {
    const auto has = [](unsigned word, int bit) { return (word >> bit & 1) != 0; };
    const Features first(1);
    const Features seventh(7);
#if defined(_MSC_VER) && !defined(__clang__)
    // MSVC has no switch for the bit instructions alone, so it may also use FMA, MOVBE and AVX2.
    const bool system_saves_avx = has(first.ecx, 27) && (_xgetbv(0) & 6) == 6;
    if (!(has(first.ecx, 12) && has(first.ecx, 22) && has(seventh.ebx, 5) && system_saves_avx)) {
        return false;
    }
#endif
    const bool sse42_and_popcnt = has(first.ecx, 20) && has(first.ecx, 23);
    const bool bmi1_and_bmi2 = has(seventh.ebx, 3) && has(seventh.ebx, 8);
    const bool lzcnt = has(Features(0x8000'0001).ecx, 5);
    return sse42_and_popcnt && bmi1_and_bmi2 && lzcnt;
}

#endif

}  // namespace canfield
