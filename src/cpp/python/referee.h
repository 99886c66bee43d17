// The reference engine, as one of the core's threads calls it. No rule of the game is written here.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "python/conversions.h"
#include "rules/row.h"

namespace canfield {

// The cards up, the records played, the fault and the card in the way, from `_engine.replay`.
using Finding = std::array<int, 4>;

// It is made, copied and destroyed with the GIL, but replays without.
class Referee {
public:
    // `piles` is a `Piles` of the compiled engine, which nothing else may use meanwhile.
    explicit Referee(py::object piles) : piles_(std::move(piles)) {
        const auto engine = py::module_::import("canfield._engine_compiled");
        require(py::isinstance(piles_, engine.attr("Piles")), "a referee needs compiled piles");
        const py::capsule replay = engine.attr("__pyx_capi__")["replay"];
        replay_ = reinterpret_cast<Replay*>(replay.get_pointer());
    }

    // The row must be one that `read_row` accepts.
    [[nodiscard]] Finding replay(const Row& row, int redeals, std::span<const MoveCode> line,
                                 bool supply_turns = false) const {
        Finding found{};
        replay_(piles_.ptr(), row.data(), redeals, line.data(), static_cast<int>(line.size()),
                supply_turns, found.data());
        return found;
    }

private:
    // As in _engine.pxd.
    using Replay = void(PyObject* piles, const unsigned char* row, int redeals,
                        const unsigned short* line, int length, int supply_turns, int* found);

    py::object piles_;
    Replay* replay_ = nullptr;
};

}  // namespace canfield
