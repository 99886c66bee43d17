// The search for rules with real columns and limited passes.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<true, true>(const Setup&, const Switches&,
                                                                  Budget&);

}  // namespace canfield
