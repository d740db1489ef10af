#pragma once

#include <pybind11/pybind11.h>

#include <string>

namespace py = pybind11;

namespace pal::worker {

/// Takes over a new reference from the C API, throwing Python's error if there is none.
inline py::object owned(PyObject* reference) {
    if (reference == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(reference);
}

/// What `run` gives, or null if it raises SystemExit, which is a way to end and not a failure.
template <typename Run>
py::object untilExit(const Run& run) {
    try {
        return run();
    } catch (const py::error_already_set& error) {
        if (!error.matches(PyExc_SystemExit)) {
            throw;
        }
        return {};
    }
}

/// The file name that the program's code is compiled under. Its identity tells that code from libraries'.
PyObject* programFile();
bool isProgramCode(PyFrameObject* frame);
/// Gives the next turn a name of its own. Earlier turns' code then counts as a library's, whose lines are not shown.
void renewProgramFile();
/// Whether it is of this turn or an earlier one.
bool isCodeOfAnyTurn(PyFrameObject* frame);
/// The line of the program that is running now, or 0.
int currentProgramLine();

/// A str as UTF-8, with lone surrogates escaped.
std::string utf8(py::handle text);
/// A str's first characters.
py::object firstCharacters(py::handle text, std::size_t count);

} // namespace pal::worker
