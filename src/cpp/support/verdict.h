// What a search says of a position.
#pragma once

#include <cstdint>

namespace canfield {

// Unknown means that a limit was hit.
enum class Verdict : std::uint8_t { kUnknown, kWon, kLost };

constexpr const char* kVerdictNames[]{"unknown", "won", "lost"};

}  // namespace canfield
