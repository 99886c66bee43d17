// Rules and seeds, as docs/reference/formats.md writes them. The tests hold these to Python's.
#pragma once

#include <cstdint>
#include <string_view>

#include "rules/row.h"
#include "rules/rules.h"

namespace canfield::c {

// From such a text as "demon with draw=1, passes=3".
Rules read_rules(std::string_view text);

inline Position dealt(const Pack& pack, const Rules& rules) {
    return read_row(row_of_deal(pack), 0, rules);
}

struct Scheme {
    static const Scheme& named(std::string_view name);

    // Of a seed as it is written, which under `pysol` may be "ms123" or have many digits.
    [[nodiscard]] Pack read_seed(std::string_view seed) const;

    std::string_view name;
    std::uint64_t first_seed;
    std::uint64_t last_seed;
    Pack (*pack_of)(std::uint64_t seed);
};

}  // namespace canfield::c
