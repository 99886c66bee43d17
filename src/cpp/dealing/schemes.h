// From a seed to a pack. docs/reference/formats.md specifies the schemes, and they never change.
#pragma once

#include <cstdint>
#include <span>

#include "rules/row.h"

namespace canfield {

Pack canfield_pack(std::uint64_t seed);
Pack solvitaire_pack(std::uint64_t seed);
Pack pysol_pack(std::uint64_t number);

// PySolFC's two shuffles. `pysol_pack` chooses between them by the number.
Pack microsoft_pack(std::uint64_t number);
Pack twister_pack(std::span<const std::uint32_t> words_of_number);

}  // namespace canfield
