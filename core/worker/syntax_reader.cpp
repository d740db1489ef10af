#include "core/worker/syntax_reader.h"

namespace pal::worker {
namespace {

constexpr std::size_t maxConstantCharacters = 100;

class SyntaxReader {
public:
    trace::Node read(py::handle source, std::string role, int depth) {
        trace::Node node{.kind = kindOf(source), .role = std::move(role)};
        if (py::hasattr(source, "lineno")) {
            node.start = {source.attr("lineno").cast<int>(), source.attr("col_offset").cast<int>()};
            node.end = {source.attr("end_lineno").cast<int>(), source.attr("end_col_offset").cast<int>()};
        }
        if (node.kind == "Constant") {
            node.text = utf8(firstCharacters(py::repr(source.attr("value")), maxConstantCharacters));
        } else if (depth < trace::maxSyntaxDepth) {
            for (const py::handle field : source.attr("_fields")) {
                readField(node, utf8(field), source.attr(field), depth);
            }
        }
        if (node.kind == "match_case" && !node.children.empty()) {
            node.start = node.children.front().start;
            node.end = node.children.back().end;
        }
        return node;
    }

private:
    static std::string kindOf(py::handle source) { return utf8(owned(PyType_GetName(Py_TYPE(source.ptr())))); }

    void readField(trace::Node& node, const std::string& field, py::handle value, int depth) {
        const auto addText = [&](const std::string& word) { node.text += (node.text.empty() ? "" : " ") + word; };
        if (py::isinstance<py::list>(value)) {
            for (const py::handle item : value) {
                readField(node, field, item, depth);
            }
        } else if (py::isinstance<py::str>(value)) {
            addText(utf8(value));
        } else if (field == "ctx") {
            node.stored = kindOf(value) != "Load";
        } else if (field == "op" || field == "ops") {
            addText(kindOf(value));
        } else if (py::isinstance(value, m_statement)) {
            // Python also calls the arms of `a if b else c` body and orelse.
            const char* block = field == "body" ? "statements" : field == "orelse" ? "else" : field.c_str();
            node.children.push_back(read(value, block, depth + 1));
        } else if (py::isinstance(value, m_node)) {
            node.children.push_back(read(value, field, depth + 1));
        }
    }

    py::module_ m_ast = py::module_::import("_ast");
    py::object m_node = m_ast.attr("AST");
    py::object m_statement = m_ast.attr("stmt");
};

} // namespace

trace::Node readSyntaxTree(py::handle tree) {
    return SyntaxReader().read(tree, "", 0);
}

} // namespace pal::worker
