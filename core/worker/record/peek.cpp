#include "core/worker/record/peek.h"

#include "core/worker/surroundings.h"

#include <algorithm>
#include <charconv>

namespace pal::worker {
namespace {

py::object borrowed(PyObject* value) {
    return py::reinterpret_borrow<py::object>(value);
}

py::object orNull(PyObject* created) {
    PyErr_Clear();
    return py::reinterpret_steal<py::object>(created);
}

bool isPlainKey(PyObject* value) {
    return isScalar(value) ||
           (PyTuple_CheckExact(value) &&
            std::all_of(PySequence_Fast_ITEMS(value), PySequence_Fast_ITEMS(value) + Py_SIZE(value), isScalar));
}

py::object constant(const std::string& repr) {
    long long number = 0;
    const char* end = repr.data() + repr.size();
    if (const auto read = std::from_chars(repr.data(), end, number); read.ec == std::errc() && read.ptr == end) {
        return py::int_(number);
    }
    if (repr.size() >= 2 && repr.front() == '\'' && repr.find_first_of("'\\", 1) == repr.size() - 1) {
        return py::str(repr.data() + 1, repr.size() - 2);
    }
    return {};
}

} // namespace

py::object Peek::at(const trace::Node& node) {
    const std::string_view kind = node.kind;
    if (kind == "Name") {
        return name(node.text);
    }
    if (kind == "Constant") {
        return constant(node.text);
    }
    if (kind == "Subscript" && node.children.size() == 2) {
        return item(node);
    }
    if (kind == "Attribute" && !node.children.empty()) {
        return attribute(at(node.children[0]), node.text);
    }
    if (kind == "BinOp" || kind == "UnaryOp") {
        return arithmetic(node);
    }
    if (kind == "Tuple") {
        py::list parts;
        for (const trace::Node& part : node.children) {
            const py::object value = at(part);
            if (!value) {
                return {};
            }
            parts.append(value);
        }
        return py::tuple(parts);
    }
    return {};
}

py::object Peek::key(const trace::Node& node) {
    py::object value = at(node);
    return value && !value.is_none() && isPlainKey(value.ptr()) ? value : py::object();
}

py::object Peek::name(const std::string& identifier) const {
    const py::str key(identifier);
    const py::dict globals = programGlobals();
    PyObject* found = PyDict_GetItem(m_locals, key.ptr());
    found = found != nullptr ? found : PyDict_GetItem(globals.ptr(), key.ptr());
    return borrowed(found != nullptr ? found : PyDict_GetItem(PyEval_GetBuiltins(), key.ptr()));
}

py::object Peek::item(const trace::Node& node) {
    const py::object owner = at(node.children[0]);
    const py::object index = owner ? key(node.children[1]) : py::object();
    if (!index) {
        return {};
    }
    m_entered.push_back(owner.ptr());
    if (PyList_CheckExact(owner.ptr()) || PyTuple_CheckExact(owner.ptr()) || PyUnicode_CheckExact(owner.ptr())) {
        return orNull(PyObject_GetItem(owner.ptr(), index.ptr()));
    }
    const bool makesItems = m_shapes.isDefaultDict(owner.ptr());
    if (PyDict_CheckExact(owner.ptr()) || makesItems) {
        PyObject* found = PyDict_GetItem(owner.ptr(), index.ptr());
        return borrowed(found == nullptr && makesItems ? Py_None : found);
    }
    return {};
}

py::object Peek::attribute(const py::object& owner, const std::string& name) {
    if (!owner) {
        return {};
    }
    if (PyModule_CheckExact(owner.ptr())) {
        return borrowed(PyDict_GetItemString(PyModule_GetDict(owner.ptr()), name.c_str()));
    }
    if (const Shape& shape = m_shapes.of(owner.ptr()); shape.kind == trace::ObjectKind::Record) {
        m_entered.push_back(owner.ptr());
        Items scratch;
        const auto fields = m_shapes.items(owner.ptr(), shape, scratch);
        for (std::size_t at = 0; at < fields.size(); at += 2) {
            if (PyUnicode_CheckExact(fields[at]) && PyUnicode_CompareWithASCIIString(fields[at], name.c_str()) == 0) {
                return borrowed(fields[at + 1]);
            }
        }
    }
    return {};
}

py::object Peek::arithmetic(const trace::Node& node) {
    const auto operand = [&](const trace::Node& side) {
        py::object value = at(side);
        return value && PyLong_CheckExact(value.ptr()) ? value : py::object();
    };
    const py::object left = node.children.empty() ? py::object() : operand(node.children.front());
    if (left && node.text == "USub") {
        return orNull(PyNumber_Negative(left.ptr()));
    }
    const py::object right = left ? operand(node.children.back()) : py::object();
    using Operation = std::pair<std::string_view, PyObject* (*)(PyObject*, PyObject*)>;
    for (const auto& [name, apply] : {Operation{"Add", PyNumber_Add},
                                      {"Sub", PyNumber_Subtract},
                                      {"Mult", PyNumber_Multiply},
                                      {"FloorDiv", PyNumber_FloorDivide},
                                      {"Mod", PyNumber_Remainder}}) {
        if (right && node.text == name) {
            return orNull(apply(left.ptr(), right.ptr()));
        }
    }
    return {};
}

bool Peek::lookedInside(py::handle object) const {
    return std::ranges::find(m_entered, object.ptr()) != m_entered.end();
}

} // namespace pal::worker
