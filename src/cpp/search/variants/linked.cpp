// The search for rules with real columns.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<true, false>(const Setup&, const Switches&,
                                                                   Budget&);

}  // namespace canfield
