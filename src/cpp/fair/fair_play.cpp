#include "fair/fair_play.h"

#include "fair/player.h"
#include "fair/strong_player.h"
#include "fair/view.h"

namespace canfield {

Result FairPlay::solve(const Position& position, bool want_solution,
                       const std::function<bool()>& interrupted) const {
    fair::Player quick_player(interrupted);
    fair::StrongPlayer strong_player(interrupted);
    fair::Player& player = strong ? strong_player : quick_player;
    Result result;
    const fair::Ending ending = player.play(fair::View(position, rules), fair::FaceDown(position),
                                            seed, want_solution ? &result.solution : nullptr);
    result.verdict = ending.is_won() ? Verdict::kWon : Verdict::kLost;
    result.cards = static_cast<std::uint8_t>(ending.cards_up);
    result.nodes = player.nodes();
    for (MoveCode& code : result.solution) {
        if (code >= fair::kDraw) continue;
        code = static_cast<MoveCode>(kTargets * position.names[code / kTargets] + code % kTargets);
    }
    return result;
}

Result Grader::solve(const Position& position, bool /*want_solution*/,
                     const std::function<bool()>& interrupted) const {
    const fair::View view(position, rules);
    const fair::FaceDown face_down(position);
    fair::Player player(interrupted);
    Result result;
    for (int seed = 0; seed < games; ++seed) {
        if (player.play(view, face_down, seed).is_won()) ++result.nodes;
    }
    return result;
}

}  // namespace canfield
