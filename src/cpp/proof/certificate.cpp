#include "proof/certificate.h"

#include "proof/level_prover.h"
#include "proof/restricted_prover.h"
#include "search/any_deepening.h"
#include "search/schedule.h"

namespace canfield {
namespace {

// False if the position can be won.
template <bool FreeBase>
bool prove(const Setup& setup, Budget& budget, Writer& writer) {
    const Rules& rules = setup.rules;
    if (!rules.passes && !rules.needs_links()) {
        return LevelProver<FreeBase>(setup, budget, writer).prove();
    }
    const auto prove_at = [&](int level) {
        return RestrictedProver<FreeBase>(setup, level, budget, writer).prove();
    };
    const int exact = count(setup.start.talon);
    if (!rules.passes) {
        // The solver says which levels are worth a try. No more is taken on its word.
        static_assert(kMaxTalon <= kLevelsApart * kMaxStages);
        const auto solver = search_of(setup, {}, budget);
        for (int level = 0; level < exact; level += kLevelsApart) {
            const RelaxedVerdict verdict = solver->run_relaxed({.ordered = level, .columns = true});
            if (verdict == RelaxedVerdict::kLost && prove_at(level)) return true;
        }
    }
    return prove_at(exact);
}

}  // namespace

Certificate certify(const Position& position, const Rules& rules, const Limits& limits,
                    const Interrupted& interrupted) {
    Budget budget(limits, interrupted);
    Setup setup(position, rules);
    // No card needs more than one redeal.
    if (setup.start.redeals_left >= position.talon.size()) {
        setup.rules.passes.reset();
        setup.start.redeals_left = 0;
    }
    Writer writer(position, budget);
    Certificate certificate;
    try {
        certificate.limit = within_limits([&] {
            const bool is_lost =
                (rules.free_base ? prove<true> : prove<false>)(setup, budget, writer);
            if (is_lost) certificate.states = writer.take_text();
            certificate.verdict = is_lost ? Verdict::kLost : Verdict::kWon;
        });
    } catch (const TooLarge&) {
        certificate.is_too_large = true;
    }
    return certificate;
}

}  // namespace canfield
