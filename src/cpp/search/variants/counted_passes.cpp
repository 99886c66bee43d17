// The searches for rules with a limit on passes.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<true>(const Setup&, const Switches&, Budget&);

}  // namespace canfield
