#pragma once

#include "core/worker/board.h"
#include "core/worker/ending.h"
#include "core/worker/python.h"

namespace pal::worker {

/// Applies an answer rule to a program. It is made before the program runs.
class AnswerFinder {
public:
    AnswerFinder(const Environment& environment, std::string_view program);

    [[nodiscard]] bool needsLastExpression() const;

    struct Found {
        py::object value;
        std::string source;
    };
    /// May call the program's function, and so throw what that raises.
    std::optional<Found> find(const Board& board, const py::object& lastValue);

    /// Its str(), or the document that it is. A value that the format cannot hold ends the child.
    [[nodiscard]] py::str textOf(const Found& found) const;

    /// What the program should have done, for when there is no answer.
    [[nodiscard]] std::string advice() const;

private:
    static int watchReturns(PyObject* finder, PyFrameObject* frame, int event, PyObject* value);
    py::object callResult();
    Found byRule(const AnswerRule& rule, const Board& board, const py::object& lastValue);
    [[nodiscard]] Found outputVariables() const;

    AnswerRule m_rule;
    Format m_format;
    std::vector<std::string> m_outputs;
    py::str m_function;
    Ending m_ending;
    py::object m_returned; ///< By the program's own last call of m_function.
};

} // namespace pal::worker
