#pragma once

#include "core/trace/format.h"
#include "core/worker/python.h"

#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

namespace pal::worker {

/// How the recorder looks inside the values of a type.
enum class Layout : std::uint8_t {
    Leaf, ///< It does not: the value is unchanging, or shows no state.
    List,
    Tuple,
    NamedTuple,
    Set,
    Dict,
    OrderedDict,
    Deque,
    Instance, ///< Of a class that the program defined.
    Class,    ///< Such a class itself.
    Foreign,  ///< A library's changeable object, known only by its repr.
};

struct Shape {
    Layout layout = Layout::Leaf;
    trace::ObjectKind kind = trace::ObjectKind::Foreign;
    std::string name;
    py::object fieldNames;                                ///< A named tuple's.
    std::vector<std::pair<py::object, py::object>> slots; ///< Names, and the descriptors that read them.
};

using Items = std::pmr::vector<PyObject*>;

inline bool isScalar(PyObject* value) {
    return PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyUnicode_CheckExact(value) || value == Py_None ||
           PyBool_Check(value);
}

/// Looks inside values through the built-in types' own storage, never through methods that a program can override.
class Shapes {
public:
    Shapes();

    const Shape& of(PyObject* value);
    /// Borrowed references, in the value's own storage or else in `scratch`.
    std::span<PyObject* const> items(PyObject* value, const Shape& shape, Items& scratch) const;
    /// What repr() writes before and after the items.
    [[nodiscard]] std::pair<std::string, std::string> brackets(PyObject* value, const Shape& shape) const;

    [[nodiscard]] static bool isDictView(PyTypeObject* type);
    [[nodiscard]] bool isDefaultDict(PyObject* value) const { return PyObject_TypeCheck(value, m_defaultDict) != 0; }

private:
    [[nodiscard]] Shape classify(PyTypeObject* type) const;

    PyTypeObject* m_deque;
    PyTypeObject* m_defaultDict;
    Shape m_programClass{Layout::Class, trace::ObjectKind::Record, "type"};
    std::unordered_map<PyTypeObject*, Shape> m_known;
};

} // namespace pal::worker
