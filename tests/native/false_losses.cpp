// The certifying searches alone, for a test that has planted faults in a copy of their source.
#include "proof/restricted_prover.h"
#include "rules/row.h"

namespace {

using namespace canfield;

template <bool FreeBase>
bool prove(const Setup& setup, Budget& budget, Writer& writer) {
    if (!setup.rules.passes && !setup.rules.needs_links()) {
        return LevelProver<FreeBase>(setup, budget, writer).prove();
    }
    const int level = setup.rules.passes ? kMaxTalon : 0;
    return RestrictedProver<FreeBase>(setup, level, budget, writer).prove();
}

}  // namespace

// The states of a fresh deal that they lose. Otherwise nothing.
extern "C" const char* states_of_loss(const std::uint8_t* row, int draw, int passes,
                                      const char* runs, int take_back, const char* base_cards,
                                      const char* spaces) {
    const auto limit = passes ? std::optional(passes) : std::nullopt;
    const Rules rules = checked_rules(draw, limit, runs, take_back != 0, base_cards, spaces);
    const Position position = read_row({row, kRowSize}, 0, rules);
    Budget budget({.max_nodes = 20'000}, [] { return false; });
    Writer writer(position, budget);
    static std::string states;
    states.clear();
    within_limits([&] {
        if ((rules.free_base ? prove<true> : prove<false>)({position, rules}, budget, writer)) {
            states = writer.take_text();
        }
    });
    return states.c_str();
}
