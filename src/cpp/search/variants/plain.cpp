// The search for rules with any run and any number of passes.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<false, false>(const Setup&, const Switches&,
                                                                    Budget&);

}  // namespace canfield
