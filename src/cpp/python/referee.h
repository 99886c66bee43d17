// The reference engine, as one of the core's threads calls it. No rule of the game is written here.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "python/conversions.h"
#include "rules/row.h"

namespace canfield {

// What the engine's `replay` returns.
struct Finding {
    int cards_up;
    int played;  // records
    int fault;
    int move;
    int card_in_the_way;
};

// It is made, copied and destroyed with the GIL, but replays without.
class Referee {
public:
    // `piles` is a `Piles` of the compiled `engine`, which nothing else may use meanwhile.
    Referee(const py::object& engine, py::object piles) : piles_(std::move(piles)) {
        require(py::isinstance(piles_, engine.attr("Piles")), "a referee needs compiled piles");
        const py::capsule replay = engine.attr("__pyx_capi__")["replay"];
        require(replay.name() && is_that_of_replay(replay.name()),
                "the engine's replay has another signature");
        replay_ = reinterpret_cast<Replay*>(replay.get_pointer());
    }

    // The row must be one that `read_row` accepts.
    [[nodiscard]] Finding replay(const Row& row, int redeals, std::span<const MoveCode> line,
                                 bool supply_turns = false) const {
        return replay_(piles_.ptr(), row.data(), redeals, line.data(),
                       static_cast<int>(line.size()), supply_turns);
    }

private:
    using Replay = Finding(PyObject* piles, const unsigned char* row, int redeals,
                           const unsigned short* line, int length, int supply_turns);

    // Cython names a capsule by the signature in engine.pxd. Only the mangled name of `Piles`,
    // in the middle, is passed over.
    static bool is_that_of_replay(std::string_view signature) {
        return signature.starts_with(
                   "__pyx_ctuple_int__and_int__and_int__and_int__and_int (struct __pyx_obj_") &&
               signature.substr(signature.find('*') + 1) ==
                   ", unsigned char const *, int, unsigned short const *, int, int)";
    }

    py::object piles_;
    Replay* replay_ = nullptr;
};

}  // namespace canfield
