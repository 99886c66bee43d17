// What a search says of a position.
#pragma once

#include <cstdint>

namespace canfield {

// Unknown means that a limit was hit.
enum class Verdict : std::uint8_t { kUnknown, kWon, kLost };

constexpr const char* kVerdictNames[]{"unknown", "won", "lost"};

// What a relaxation says. Its win proves nothing, so this doesn't convert to a verdict.
enum class RelaxedVerdict : std::uint8_t { kUnknown, kWon, kLost };

// What follows for the real game.
constexpr Verdict proved_by(RelaxedVerdict verdict) {
    return verdict == RelaxedVerdict::kLost ? Verdict::kLost : Verdict::kUnknown;
}

constexpr const char* name_of(RelaxedVerdict verdict) {
    return kVerdictNames[static_cast<int>(verdict)];
}

}  // namespace canfield
