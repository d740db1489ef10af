#include "core/worker/python.h"

namespace pal::worker {
namespace {

PyObject* fileName = nullptr;

} // namespace

PyObject* programFile() {
    return fileName != nullptr ? fileName : fileName = PyUnicode_InternFromString("<program>");
}

void renewProgramFile() {
    static int turn = 1;
    fileName = PyUnicode_InternFromString(("<program " + std::to_string(++turn) + '>').c_str());
}

bool isCodeOfAnyTurn(PyFrameObject* frame) {
    static PyObject* const start = PyUnicode_InternFromString("<program");
    PyCodeObject* code = PyFrame_GetCode(frame);
    const bool ours = PyUnicode_Tailmatch(code->co_filename, start, 0, PY_SSIZE_T_MAX, -1) == 1;
    Py_DECREF(code);
    return ours;
}

bool isProgramCode(PyFrameObject* frame) {
    PyCodeObject* code = PyFrame_GetCode(frame);
    const bool ours = code->co_filename == programFile();
    Py_DECREF(code);
    return ours;
}

int currentProgramLine() {
    for (PyFrameObject* frame = PyEval_GetFrame(); frame != nullptr;) {
        if (isProgramCode(frame)) {
            return std::max(0, PyFrame_GetLineNumber(frame));
        }
        frame = PyFrame_GetBack(frame);
        Py_XDECREF(frame); // The running stack keeps it alive.
    }
    return 0;
}

std::string utf8(py::handle text) {
    return py::bytes(owned(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "backslashreplace")));
}

py::object firstCharacters(py::handle text, std::size_t count) {
    return owned(PyUnicode_Substring(text.ptr(), 0, static_cast<Py_ssize_t>(count)));
}

} // namespace pal::worker
