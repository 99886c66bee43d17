// Users' lines as move codes, without a call into Python for those that are written as we do.
#pragma once

#include <cstddef>
#include <string_view>

#include "literal/notation.h"
#include "python/conversions.h"

namespace canfield {

inline bool is_ascii_text(PyObject* value) {
    return PyUnicode_Check(value) && PyUnicode_IS_ASCII(value);
}

inline std::string_view view_of(PyObject* text) {
    return {static_cast<const char*>(PyUnicode_DATA(text)),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text))};
}

// Appends a text, list or tuple of at most `most` clean moves. False if it is anything else.
inline bool read_clean_line(PyObject* line, std::size_t most, Solution& moves) {
    if (is_ascii_text(line)) {
        constexpr std::size_t kLeastForAMove = 5;
        const std::string_view text = view_of(line);
        return text.size() <= most * kLeastForAMove && read_moves(text, moves);
    }
    if (!PyList_CheckExact(line) && !PyTuple_CheckExact(line)) return false;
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
inline Lines read_lines(const py::iterable& given, std::size_t most, const py::function& read_other) {
    Lines lines;
    for (const py::handle line : given) {
        if (!read_clean_line(line.ptr(), most, lines.moves)) {
            lines.moves.resize(lines.bounds.back());
            for (const py::handle code : read_other(lines.size(), line)) {
                lines.moves.push_back(code.cast<MoveCode>());
            }
        }
        lines.end_line();
    }
    return lines;
}

}  // namespace canfield
