// Lines of moves, between Python's forms and the core's, with no call into Python for each move.
#pragma once

#include <pybind11/critical_section.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "literal/notation.h"
#include "python/conversions.h"

namespace canfield {

constexpr std::size_t kLeastForAMove = 5;  // characters, with the gap after it

inline bool is_ascii_text(PyObject* value) {
    return PyUnicode_Check(value) && PyUnicode_IS_ASCII(value);
}

inline std::string_view view_of(PyObject* text) {
    return {static_cast<const char*>(PyUnicode_DATA(text)),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text))};
}

// A line that needs no more reading. Python only hands it on.
struct ReadLine {
    Solution moves;
};

// The inside of a JSON list, if it is at most `most` clean moves.
inline std::optional<ReadLine> read_list(const py::str& listed, std::size_t most) {
    ReadLine line;
    line.moves.reserve(py::len(listed) / kLeastForAMove);
    const bool is_clean =
        is_ascii_text(listed.ptr()) && read_listed_moves(view_of(listed.ptr()), line.moves);
    return is_clean && line.moves.size() <= most ? std::optional(std::move(line)) : std::nullopt;
}

// Appends a text, list or tuple of at most `most` clean moves. False if it is anything else.
inline bool read_clean_line(PyObject* line, std::size_t most, Solution& moves) {
    if (is_ascii_text(line)) {
        const std::string_view text = view_of(line);
        return text.size() <= most * kLeastForAMove && read_moves(text, moves);
    }
    if (!PyList_CheckExact(line) && !PyTuple_CheckExact(line)) {
        if (!py::isinstance<ReadLine>(line)) return false;
        const Solution& read = py::cast<const ReadLine&>(line).moves;
        moves.insert(moves.end(), read.begin(), read.end());
        return true;
    }
    const py::scoped_critical_section unchanging(line);  // where there is no GIL to see to that
    const std::span words(PySequence_Fast_ITEMS(line), PySequence_Fast_GET_SIZE(line));
    if (words.size() > most) return false;
    for (PyObject* const word : words) {
        const int code = is_ascii_text(word) ? read_move(view_of(word)) : kNoSuchMove;
        if (code == kNoSuchMove) return false;
        moves.push_back(static_cast<MoveCode>(code));
    }
    return true;
}

// `read_other` is given the index and the value of each line that isn't clean, and gives its codes.
inline Lines read_lines(const py::iterable& given, std::size_t count, std::size_t most,
                        const py::function& read_other) {
    constexpr std::size_t kUsualLength = 256;
    Lines lines;
    lines.moves.reserve(count * kUsualLength);
    const py::iterator each = py::iter(given);
    while (const py::object line = from_python([&] { return PyIter_Next(each.ptr()); })) {
        if (!read_clean_line(line.ptr(), most, lines.moves)) {
            lines.moves.resize(lines.bounds.back());
            const py::object codes = call_python(read_other, py::make_tuple(lines.size(), line));
            for (const py::handle code : codes) {
                lines.moves.push_back(code.cast<MoveCode>());
            }
        }
        lines.end_line();
    }
    return lines;
}

inline std::span<const MoveCode> line_in(const py::buffer_info& line) {
    const auto size = static_cast<std::size_t>(line.size * line.itemsize);
    const auto address = reinterpret_cast<std::uintptr_t>(line.ptr);
    require(line.ndim == 1 && line.strides[0] == line.itemsize &&
                (size | address) % sizeof(MoveCode) == 0,
            "that is no encoded line");
    return {static_cast<const MoveCode*>(line.ptr), size / sizeof(MoveCode)};
}

inline py::tuple moves_of(const py::buffer& encoded, const py::tuple& by_code) {
    require(by_code.size() == kRedeal + 1, "each code needs a move");
    const py::buffer_info buffer = encoded.request();
    py::tuple moves(count_moves(line_in(buffer)));
    Py_ssize_t size = 0;
    for_each_move(line_in(buffer), [&](int code) {
        PyTuple_SET_ITEM(moves.ptr(), size++, Py_NewRef(PyTuple_GET_ITEM(by_code.ptr(), code)));
    });
    return moves;
}

inline void define_move_lists(py::module_& module) {
    module.def("moves_of", moves_of);
    module.def("text_of", [](const py::buffer& encoded, std::string_view gap) {
        return write_moves(line_in(encoded.request()), gap);
    });
    const py::class_<ReadLine> read_line(module, "ReadLine", py::module_local());
    module.def("read_list", read_list);
}

}  // namespace canfield
