#include "solver/result.h"

#include <algorithm>

namespace canfield {

ResultArrays::ResultArrays(const std::vector<Result>& results) {
    const auto gather = [&results](auto& column, auto field) {
        column.resize(results.size());
        std::ranges::transform(results, column.begin(), field);
    };
    gather(verdicts, &Result::verdict);
    gather(nodes, &Result::nodes);
    gather(limits, &Result::limit);
    gather(cards, &Result::cards);
    gather(optimal, &Result::optimal);
    gather(replayed_cards, &Result::replayed_cards);
    for (const Result& result : results) {
        lines.moves.insert(lines.moves.end(), result.solution.begin(), result.solution.end());
        lines.end_line();
    }
}

}  // namespace canfield
