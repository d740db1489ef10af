#include "core/worker/answer.h"

#include "core/worker/child.h"
#include "core/worker/surroundings.h"
#include "documents.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace pal::worker {
namespace {

using Kind = AnswerRule::Kind;

py::object global(const std::string& name) {
    return py::reinterpret_borrow<py::object>(PyDict_GetItemString(programGlobals().ptr(), name.c_str()));
}

py::object printedText(std::string_view output, bool isWhole) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const std::size_t end = output.find_last_not_of(space) + 1;
    if (end == 0) {
        return {};
    }
    if (!isWhole) {
        output = output.substr(0, end);
        output.remove_prefix(output.find_first_not_of(space, output.find_last_of('\n') + 1));
    }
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

std::vector<std::string> outputsOf(const AnswerRule& rule) {
    std::vector<std::string> names;
    if (rule.kind == Kind::Auto) {
        for (const auto name : std::views::split(rule.name, ',')) {
            names.emplace_back(name.begin(), name.end());
        }
    }
    return names;
}

} // namespace

AnswerFinder::AnswerFinder(const Environment& environment, std::string_view program)
    : m_rule(environment.answerRule), m_format(environment.format), m_outputs(outputsOf(m_rule)),
      m_function(m_rule.kind == Kind::Call ? m_rule.name : "solution"), m_ending(endingOf(program)) {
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
    const Found named = outputVariables();
    if (named.value && (m_outputs.size() == 1 || py::len(named.value) == m_outputs.size())) {
        return named;
    }
    for (const AnswerRule& rule : m_rule.kind == Kind::Auto ? automatic : std::vector{m_rule}) {
        Found found = byRule(rule, board, lastValue);
        const bool isDict = found.value && py::isinstance<py::dict>(found.value);
        const bool isOneOutput = rule.kind == Kind::Variable && std::ranges::count(m_outputs, rule.name) > 0;
        if (isDict && m_outputs.size() == 1 && py::len(found.value) == 1 && found.value.contains(m_outputs[0])) {
            found.value = py::object(found.value[py::str(m_outputs[0])]);
        }
        // With some outputs set, a printed line is no answer, and it helps more to name those that are missing.
        if (isAnswer(found.value) && (!named.value || isDict || (rule.kind != Kind::Stdout && !isOneOutput))) {
            return found;
        }
    }
    return named.value ? std::optional(named) : std::nullopt;
}

AnswerFinder::Found AnswerFinder::byRule(const AnswerRule& rule, const Board& board, const py::object& lastValue) {
    return rule.kind == Kind::Variable ? Found{global(rule.name), "var:" + rule.name}
           : rule.kind == Kind::Call   ? Found{callResult(), "call:" + rule.name}
           : rule.kind == Kind::Stdout ? Found{printedText(board.output(), m_format != Format::Plain), "stdout"}
                                       : Found{lastValue, "last"};
}

/// The only output's variable, or a dict of those that are set. Null if none is.
AnswerFinder::Found AnswerFinder::outputVariables() const {
    Found found;
    for (const std::string& name : m_outputs) {
        if (const py::object value = global(name); isAnswer(value) && m_outputs.size() == 1) {
            found.value = value;
        } else if (isAnswer(value)) {
            found.value = found.value ? found.value : py::object(py::dict());
            found.value[py::str(name)] = value;
        }
    }
    found.source = m_outputs.empty() ? "" : "var:" + m_rule.name;
    return found;
}

py::str AnswerFinder::textOf(const Found& found) const {
    static constexpr std::array names{"", "json", "xml", "yaml", "csv"};
    if (m_format == Format::Plain) {
        return py::str(found.value);
    }
    const char* format = names.at(static_cast<std::size_t>(m_format));
    const py::dict writer;
    owned(PyRun_String(documentsSource, Py_file_input, writer.ptr(), writer.ptr()));
    try {
        return py::str(writer["write"](found.value, format));
    } catch (const py::error_already_set& error) {
        if (!error.matches(PyExc_TypeError) && !error.matches(PyExc_ValueError)) {
            throw;
        }
        constexpr std::size_t maxCharacters = 500;
        const std::string why = utf8(firstCharacters(py::str(error.value()), maxCharacters));
        const std::string message = "The result cannot be written as " + utf8(py::str(format).attr("upper")()) + ": ";
        leaveWith({.outcome = Outcome::NoAnswer, .error = ProgramError{"InvalidAnswer", message + why + '.'}});
    }
}

std::string AnswerFinder::advice() const {
    if (!m_outputs.empty()) {
        return "Store each result in a top-level variable of its name: " + m_rule.name + '.';
    }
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
