// What every part of the bindings needs to cross the border.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "literal/solution.h"
#include "python/gil.h"

namespace canfield {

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

// What was found, with an attribute for each field.
struct Record {};

py::object record(auto... fields) {
    py::object made = py::cast(Record{});
    made.attr("__dict__") = py::dict(std::move(fields)...);
    return made;
}

}  // namespace canfield
