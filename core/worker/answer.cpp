#include "core/worker/answer.h"

#include "core/worker/surroundings.h"

namespace pal::worker {
namespace {

using Kind = AnswerRule::Kind;

py::object global(const std::string& name) {
    return py::reinterpret_borrow<py::object>(PyDict_GetItemString(programGlobals().ptr(), name.c_str()));
}

py::object lastPrintedLine(std::string_view output) {
    constexpr std::string_view space = " \t\r\n\f\v";
    output = output.substr(0, output.find_last_not_of(space) + 1);
    if (output.empty()) {
        return {};
    }
    output.remove_prefix(output.find_first_not_of(space, output.find_last_of('\n') + 1));
    return owned(PyUnicode_DecodeUTF8(output.data(), static_cast<Py_ssize_t>(output.size()), "replace"));
}

bool needsArguments(const py::object& function) {
    if (PyFunction_Check(function.ptr()) == 0) {
        return false;
    }
    const py::object defaults = function.attr("__defaults__");
    return function.attr("__code__").attr("co_argcount").cast<std::size_t>() >
           (defaults.is_none() ? 0 : py::len(defaults));
}

bool isAnswer(const py::object& value) {
    // In `def answer(): ...`, the name holds the way to an answer, not one.
    return value && !value.is_none() && PyFunction_Check(value.ptr()) == 0 && !PyCoro_CheckExact(value.ptr());
}

} // namespace

AnswerFinder::AnswerFinder(AnswerRule rule, std::string_view program)
    : m_rule(std::move(rule)), m_function(m_rule.kind == Kind::Call ? m_rule.name : "solution"),
      m_ending(endingOf(program)) {
    // Watching slows Python down, and a program that names the function only once cannot both define and call it.
    const std::string name = m_function;
    const bool mayCallIt = program.find(name) != program.rfind(name) && program.find("def ") != std::string_view::npos;
    if (mayCallIt && m_rule.kind == Kind::Auto && m_ending.line == "answer = solution()") {
        // The variable will hold what the call returned.
        m_returned = py::none();
    } else if (mayCallIt && (m_rule.kind == Kind::Auto || m_rule.kind == Kind::Call)) {
        PyEval_SetProfile(watchReturns, py::capsule(this).ptr());
    }
}

int AnswerFinder::watchReturns(PyObject* finder, PyFrameObject* frame, int event, PyObject* value) {
    if (event == PyTrace_RETURN) {
        auto& self = *static_cast<AnswerFinder*>(PyCapsule_GetPointer(finder, nullptr));
        PyCodeObject* code = PyFrame_GetCode(frame);
        if (code->co_filename == programFile() && PyUnicode_Compare(code->co_qualname, self.m_function.ptr()) == 0) {
            // A call that raised was a call all the same.
            self.m_returned = py::reinterpret_borrow<py::object>(value == nullptr ? Py_None : value);
        }
        Py_DECREF(code);
    }
    return 0;
}

bool AnswerFinder::needsLastExpression() const {
    return m_ending.mayBeExpression && (m_rule.kind == Kind::Auto || m_rule.kind == Kind::Last);
}

py::object AnswerFinder::callResult() {
    const py::object function = global(m_function);
    if (m_returned || !function || PyCallable_Check(function.ptr()) == 0) {
        return m_returned;
    }
    return m_rule.kind == Kind::Auto && needsArguments(function) ? py::object() : untilExit(function);
}

std::optional<AnswerFinder::Found> AnswerFinder::find(const Board& board, const py::object& lastValue) {
    PyEval_SetProfile(nullptr, nullptr);
    static const std::vector<AnswerRule> automatic{{Kind::Variable, "answer"}, {Kind::Call, "solution"},
                                                   {Kind::Variable, "ans"},    {Kind::Variable, "result"},
                                                   {Kind::Stdout, ""},         {Kind::Last, ""}};
    for (const AnswerRule& rule : m_rule.kind == Kind::Auto ? automatic : std::vector{m_rule}) {
        Found found = rule.kind == Kind::Variable ? Found{global(rule.name), "var:" + rule.name}
                      : rule.kind == Kind::Call   ? Found{callResult(), "call:" + rule.name}
                      : rule.kind == Kind::Stdout ? Found{lastPrintedLine(board.output()), "stdout"}
                                                  : Found{lastValue, "last"};
        if (isAnswer(found.value)) {
            return found;
        }
    }
    return std::nullopt;
}

std::string AnswerFinder::advice() const {
    switch (m_rule.kind) {
    case Kind::Variable:
        return "Store the result in the variable `" + m_rule.name + "`.";
    case Kind::Call:
        return "Define `" + m_rule.name + "()` and return the result from it.";
    case Kind::Stdout:
        return "Print the result.";
    case Kind::Last:
        return "End the program with an expression whose value is the result.";
    default:
        return "Store the result in a top-level variable `answer`, or return it from `solution()`.";
    }
}

} // namespace pal::worker
