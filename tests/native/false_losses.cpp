// The certifying search alone, for a test that has planted faults in a copy of its source.
#include "proof/certificate.h"
#include "rules/row.h"

// The states of a draw-3 position that it loses. Otherwise nothing.
extern "C" const char* states_of_loss(const std::uint8_t* row, int take_back, int free_base) {
    using namespace canfield;
    static std::string states;
    const Rules rules{.take_back = take_back != 0, .free_base = free_base != 0};
    const Position position = read_row({row, kRowSize}, 0, rules);
    states = certify(position, rules, {.max_nodes = 20'000}, [] { return false; }).states;
    return states.c_str();
}
