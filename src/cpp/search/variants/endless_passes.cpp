// The searches for rules with no limit on passes.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<false>(const Setup&, const Switches&,
                                                             Budget&);

}  // namespace canfield
