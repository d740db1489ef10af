#pragma once

#include "core/trace/syntax.h"
#include "core/worker/record/shapes.h"

namespace pal::worker {

/// Finds what a simple expression such as `grid[i + 1].cells` stands for, without running or changing anything.
class Peek {
public:
    Peek(PyObject* locals, Shapes& shapes) : m_locals(locals), m_shapes(shapes) {}

    /// Null when it cannot be told. None for an item that a defaultdict has yet to make.
    py::object at(const trace::Node& node);
    /// As `at`, but only integers, strings and tuples of them, which hash without running any code.
    py::object key(const trace::Node& node);
    py::object attribute(const py::object& owner, const std::string& name);

    /// Whether some look-up went through this object.
    [[nodiscard]] bool lookedInside(py::handle object) const;

private:
    py::object name(const std::string& identifier) const;
    py::object item(const trace::Node& node);
    py::object arithmetic(const trace::Node& node);

    PyObject* m_locals;
    Shapes& m_shapes;
    std::vector<PyObject*> m_entered;
};

} // namespace pal::worker
