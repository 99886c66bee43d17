#include "fair/fair_play.h"

#include "fair/strong_player.h"
#include "literal/literal_game.h"

namespace canfield {
namespace {

Result play(const FairPlay& settings, const Position& position, Cards unseen, fair::Until until,
            bool want_solution, const Interrupted& interrupted) {
    const auto& [rules, strong, seed, limits] = settings;
    const fair::FaceDown face_down(position, unseen);
    const fair::Remembered remembered(face_down, unseen);
    fair::View view(position, rules, unseen);
    view.remembered = &remembered;
    fair::Player quick_player(interrupted);
    fair::StrongPlayer strong_player(interrupted, fair::kWeights, limits);
    fair::Player& player = strong ? strong_player : quick_player;
    Result result;
    const fair::Ending ending =
        player.play(view, face_down, seed, want_solution ? &result.route : nullptr, until);
    result.verdict = ending.is_won() ? Verdict::kWon : Verdict::kLost;
    result.cards = static_cast<std::uint8_t>(ending.cards_up);
    result.nodes = player.nodes();
    if (until == fair::Until::kANewCard && player.lacked_memory()) result.limit = Limit::kMemory;
    if (want_solution) result.solution = LiteralGame(position, rules).write(result.route);
    return result;
}

}  // namespace

Result FairPlay::solve(const Position& position, bool want_solution,
                       const Interrupted& interrupted) const {
    return play(*this, position, fair::unseen_in(position), fair::Until::kTheEnd, want_solution,
                interrupted);
}

Result FairPlay::hint(const Position& position, Cards unseen,
                      const Interrupted& interrupted) const {
    return play(*this, position, unseen, fair::Until::kANewCard, true, interrupted);
}

int Grader::wins(const Position& position, const Interrupted& interrupted) const {
    const Cards unseen = fair::unseen_in(position);
    const fair::View view(position, rules, unseen);
    const fair::FaceDown face_down(position, unseen);
    fair::Player player(interrupted);
    int wins = 0;
    for (int seed = 0; seed < games; ++seed) wins += player.play(view, face_down, seed).is_won();
    return wins;
}

}  // namespace canfield
