// What every part of the bindings needs to cross the border.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>

#include "literal/solution.h"
#include "support/budget.h"

namespace canfield {

namespace py = pybind11;
using namespace pybind11::literals;

template <class Values>
py::bytes to_bytes(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

inline std::span<const std::uint8_t> from_bytes(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

inline py::object to_line(const Solution& solution) {
    return py::memoryview(to_bytes(solution)).attr("cast")("H");
}

py::object record(auto... fields) {
    return py::module_::import("types").attr("SimpleNamespace")(std::move(fields)...);
}

// Runs `search` without the GIL, and hands it a function that looks for Ctrl-C.
template <class Search>
auto interruptibly(Search search) {
    // Taking the GIL can mean waiting for another thread, so look only now and then.
    auto checked = Clock::now();
    const Interrupted check_signals = [&checked] {
        if (Clock::now() - checked < std::chrono::milliseconds(50)) return false;
        const py::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        checked = Clock::now();
        return false;
    };
    const py::gil_scoped_release no_gil;
    return search(check_signals);
}

}  // namespace canfield
