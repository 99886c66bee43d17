// The searches that have their switches compiled in.
#include "search/deepening.h"

namespace canfield {

template std::unique_ptr<AnyDeepening> make_deepening<false, true>(const Setup&, const Switches&,
                                                                   Budget&);

}  // namespace canfield
