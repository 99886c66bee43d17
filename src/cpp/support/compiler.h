// What C++20 has no one spelling for. None of it changes a result.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define CANFIELD_FLATTEN msvc::flatten
#define CANFIELD_NOINLINE msvc::noinline
#else
#define CANFIELD_FLATTEN gnu::flatten
#define CANFIELD_NOINLINE gnu::noinline
#endif

#ifdef _MSC_VER
#define CANFIELD_NO_UNIQUE_ADDRESS msvc::no_unique_address
#else
#define CANFIELD_NO_UNIQUE_ADDRESS no_unique_address
#endif

namespace canfield {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#elif defined(_M_ARM64)
    __prefetch(address);
#elif defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace canfield
