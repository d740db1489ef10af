#include "core/worker/syntax_reader.h"

namespace pal::worker {
namespace {

constexpr std::size_t maxConstantCharacters = 100;

// Nothing here looks up an attribute, since that writes to pages which a child would then have to copy.

std::string_view kindOf(PyObject* source) {
    return Py_TYPE(source)->tp_name;
}

int* placeNamed(trace::Node& node, std::string_view field) {
    return field == "lineno"           ? &node.start.line
           : field == "col_offset"     ? &node.start.column
           : field == "end_lineno"     ? &node.end.line
           : field == "end_col_offset" ? &node.end.column
                                       : nullptr;
}

trace::Node read(PyObject* source, std::string_view role, int depth);

void readField(trace::Node& node, std::string_view field, PyObject* value, int depth) {
    const auto addText = [&](std::string_view word) { node.text.append(node.text.empty() ? "" : " ").append(word); };
    if (PyList_Check(value)) {
        node.children.reserve(node.children.size() + static_cast<std::size_t>(PyList_GET_SIZE(value)));
        for (Py_ssize_t at = 0; at < PyList_GET_SIZE(value); ++at) {
            readField(node, field, PyList_GET_ITEM(value, at), depth);
        }
    } else if (PyUnicode_Check(value)) {
        addText(utf8(value));
    } else if (field == "ctx") {
        node.stored = kindOf(value) != "Load";
    } else if (field == "op" || field == "ops") {
        addText(kindOf(value));
    } else if (PyType_HasFeature(Py_TYPE(value), Py_TPFLAGS_HEAPTYPE) != 0) {
        // Python also calls the arms of `a if b else c` body and orelse.
        const bool isStatement = std::string_view(Py_TYPE(value)->tp_base->tp_name) == "stmt";
        const std::string_view block = field == "body" ? "statements" : field == "orelse" ? "else" : field;
        node.children.push_back(read(value, isStatement ? block : field, depth + 1));
    }
}

trace::Node read(PyObject* source, std::string_view role, int depth) {
    trace::Node node{.kind = std::string(kindOf(source)), .role = std::string(role)};
    const py::object fields = owned(PyObject_GenericGetDict(source, nullptr));
    PyObject* name = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(fields.ptr(), &at, &name, &value) != 0;) {
        const std::string_view field = PyUnicode_AsUTF8(name);
        if (int* place = placeNamed(node, field); place != nullptr && PyLong_Check(value)) {
            *place = static_cast<int>(PyLong_AsLong(value));
        } else if (node.kind == "Constant") {
            node.text = field == "value" ? utf8(firstCharacters(py::repr(value), maxConstantCharacters)) : node.text;
        } else if (depth < trace::maxSyntaxDepth) {
            readField(node, field, value, depth);
        }
    }
    if (node.kind == "match_case" && !node.children.empty()) {
        node.start = node.children.front().start;
        node.end = node.children.back().end;
    }
    return node;
}

} // namespace

trace::Node readSyntaxTree(py::handle tree) {
    return read(tree.ptr(), "", 0);
}

} // namespace pal::worker
