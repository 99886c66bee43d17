// The usual search, which has code of its own in which no switch is tested.
//
// It visits the same nodes in about 4% fewer instructions. With real columns a node is so much
// dearer that the same gains nothing. Any switch that is off rules it out, so time a technique
// against a search that has `usual` off too.
#pragma once

#include "reductions/switches.h"
#include "rules/setup.h"

namespace canfield {

inline bool is_usual(const Setup& setup, const Switches& switches) {
    const Rules& rules = setup.rules;
    return rules.draw == 3 && !rules.passes && !rules.needs_links() && setup.goal == kPackSize &&
           switches == Switches();
}

// A value that is `Usual` in the usual search, and known to be when that is compiled.
template <class V, auto Usual>
class Setting {
public:
    using Value = decltype(Usual);

    explicit Setting(Value value) : value_(value) {}

    // NOLINTNEXTLINE(misc-explicit-constructor): it stands in for the value
    operator Value() const { return V::usual ? Usual : value_; }

private:
    Value value_;
};

template <class V>
using Switch = Setting<V, true>;

}  // namespace canfield
