#pragma once

#include "core/worker/board.h"
#include "core/worker/ending.h"
#include "core/worker/python.h"

namespace pal::worker {

/// Applies an answer rule to a program. It is made before the program runs.
class AnswerFinder {
public:
    AnswerFinder(AnswerRule rule, std::string_view program);

    [[nodiscard]] bool needsLastExpression() const;

    struct Found {
        py::object value;
        std::string source;
    };
    /// May call the program's function, and so throw what that raises.
    std::optional<Found> find(const Board& board, const py::object& lastValue);

    /// What the program should have done, for when there is no answer.
    [[nodiscard]] std::string advice() const;

private:
    static int watchReturns(PyObject* finder, PyFrameObject* frame, int event, PyObject* value);
    py::object callResult();

    AnswerRule m_rule;
    py::str m_function;
    Ending m_ending;
    py::object m_returned; ///< By the program's own last call of m_function.
};

} // namespace pal::worker
