#include "core/worker/record/effects.h"

#include "core/worker/record/peek.h"

#include <algorithm>

namespace pal::worker {
namespace {

using trace::Node;
using Where = Touch::Where;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view moduleOf(PyObject* builtInFunction) {
    PyObject* owner = PyCFunction_GET_SELF(builtInFunction);
    const char* name = owner != nullptr && PyModule_CheckExact(owner) ? PyModule_GetName(owner) : nullptr;
    return name == nullptr ? "" : name;
}

/// heappush, insort and their kin change their first argument and nothing else.
bool changesFirstArgument(PyObject* value) {
    return PyCFunction_Check(value) && isOneOf(moduleOf(value), {"_heapq", "_bisect"});
}

} // namespace

class Effects::Prediction {
public:
    Prediction(Heap& heap, PyObject* locals, std::vector<Touch>& touches)
        : m_heap(heap), m_peek(locals, heap.shapes()), m_targets(locals, heap.shapes()), m_touches(touches) {}

    bool follow(const Plan& plan) {
        const std::size_t earlier = m_touches.size();
        m_bindsMidway = plan.bindsMidway;
        const auto all = [this](const std::vector<const Node*>& nodes, bool (Prediction::*check)(const Node&)) {
            return std::ranges::all_of(nodes, [&](const Node* node) { return (this->*check)(*node); });
        };
        if (!all(plan.names, &Prediction::name) || !all(plan.stores, &Prediction::store) ||
            !all(plan.attributes, &Prediction::attribute) || !all(plan.calls, &Prediction::call) ||
            (m_heap.hasDefaultDicts() && !all(plan.itemReads, &Prediction::itemRead))) {
            return false;
        }
        // One change on the line could move the target of another: `xs[0], xs[xs[0]] = ...`.
        const auto added = std::span(m_touches).subspan(earlier);
        return added.size() < 2 ||
               std::ranges::none_of(
                   added,
                   [&](const Touch& touch) {
                       return m_targets.lookedInside(touch.object) && !(touch.where == Where::AtKey && m_onlyGrow);
                   });
    }

private:
    /// Whether using this value changes nothing that the line's own text, or a traced step, does not show.
    bool isInert(const py::object& held) {
        PyObject* value = held.ptr();
        if (isScalar(value) || PyType_Check(value) || PyModule_CheckExact(value) || PyRange_Check(value)) {
            return true;
        }
        if (PyFunction_Check(value)) {
            return reinterpret_cast<PyCodeObject*>(PyFunction_GET_CODE(value))->co_filename == programFile();
        }
        if (PyCFunction_Check(value)) {
            const std::string_view function = reinterpret_cast<PyCFunctionObject*>(value)->m_ml->ml_name;
            return isOneOf(moduleOf(value), {"math", "builtins"}) &&
                   !isOneOf(function, {"setattr", "delattr", "getattr", "exec", "eval", "vars", "globals", "locals"});
        }
        const Layout layout = m_heap.shapes().of(value).layout;
        return layout == Layout::Leaf ? PyCallable_Check(value) == 0 && PyIter_Check(value) == 0
                                      : layout != Layout::Foreign;
    }

    bool name(const Node& node) {
        const py::object value = m_peek.at(node);
        return !value || isInert(value) || (node.role == "func" && changesFirstArgument(value.ptr()));
    }

    bool touch(py::object object, Where where = Where::Anywhere, py::object key = {}) {
        if (!object || m_heap.shapes().of(object.ptr()).layout == Layout::Foreign) {
            return false;
        }
        const bool keyless = where == Where::AtKey && !key;
        m_touches.push_back({std::move(object), keyless ? Where::Anywhere : where, std::move(key)});
        return true;
    }

    bool store(const Node& node) {
        // `xs += [1]` also changes the list that the target holds.
        if (node.role == "target") {
            const py::object held = m_peek.at(node);
            if (!held || ((held.is_none() || !isScalar(held.ptr())) && !touch(held))) {
                return false;
            }
        }
        if (node.kind == "Name") {
            return true;
        }
        m_onlyGrow = false;
        return node.kind == "Subscript"
                   ? touch(m_targets.at(node.children[0]), Where::AtKey, m_targets.key(node.children[1]))
                   : touch(m_targets.at(node.children[0]));
    }

    bool attribute(const Node& node) {
        const py::object owner = m_targets.at(node.children[0]);
        if (!owner || PyType_Check(owner.ptr())) {
            return false;
        }
        if (owner.is_none()) {
            return touch(owner);
        }
        if (const py::object field = m_peek.attribute(owner, node.text)) {
            return isInert(field) || (node.role == "func" && changesFirstArgument(field.ptr()));
        }
        const Shape& shape = m_heap.shapes().of(owner.ptr());
        // Such a method is not traced, and may change its arguments: `generator.shuffle(xs)`, `point.__init__(0)`.
        if (shape.layout == Layout::Leaf ? !isScalar(owner.ptr()) : node.text.starts_with("__")) {
            return false;
        }
        if (shape.layout == Layout::Leaf || shape.kind == trace::ObjectKind::Record ||
            isOneOf(node.text, {"get", "count", "index", "keys", "values", "items", "copy"})) {
            return isInert(owner);
        }
        // These are followed in `call`.
        return (node.role == "func" && isOneOf(node.text, {"append", "pop", "add"})) || touch(owner);
    }

    bool call(const Node& node) {
        const Node& callee = node.children[0];
        const bool isMethod = callee.kind == "Attribute";
        if (isMethod && isOneOf(callee.text, {"append", "pop"})) {
            const bool atEnd = callee.text == "append" || node.children.size() == 1;
            return touch(m_targets.at(callee.children[0]), atEnd ? Where::AtEnd : Where::Anywhere);
        }
        if (isMethod && callee.text == "add") {
            const bool known = node.children.size() == 2 && !m_bindsMidway;
            return touch(m_targets.at(callee.children[0]), Where::AtKey,
                         known ? m_targets.key(node.children[1]) : py::object());
        }
        const py::object function = m_peek.at(callee);
        if (function && changesFirstArgument(function.ptr())) {
            return !m_bindsMidway && node.children.size() > 1 && touch(m_targets.at(node.children[1]));
        }
        return function ? isInert(function) : isMethod;
    }

    bool itemRead(const Node& node) {
        const py::object owner = m_peek.at(node.children[0]);
        return owner && (!m_heap.shapes().isDefaultDict(owner.ptr()) ||
                         touch(owner, Where::AtKey, m_peek.key(node.children[1])));
    }

    Heap& m_heap;
    Peek m_peek;
    Peek m_targets; ///< Used only to find what is changed, so it knows what those paths depend on.
    std::vector<Touch>& m_touches;
    bool m_bindsMidway = false;
    bool m_onlyGrow = true; ///< Keyed touches so far only add a defaultdict's missing items.
};

Effects::Effects(const trace::Node& module, Heap& heap)
    : m_heap(heap), m_statements(statementsByLine(module)), m_plans(m_statements.size()) {}

Effects::Plan Effects::planFor(const std::vector<const Node*>& statements) {
    Plan plan{.understood = statements.size() == 1 || (statements.size() == 2 && statements[0]->kind == "If")};
    std::vector<const Node*> rebound;
    for (const Node* statement : statements) {
        statement->walkHeader([&](const Node& node) {
            const bool isPath = node.kind == "Subscript" || node.kind == "Attribute";
            const bool cutOff = (isPath || node.kind == "Call") && node.children.empty();
            if (cutOff || isOneOf(node.kind, {"Import", "ImportFrom", "With", "ClassDef", "Await", "YieldFrom"}) ||
                node.role == "decorator_list") {
                plan.understood = false;
            } else if (node.stored && (isPath || (statement->kind == "AugAssign" && node.role == "target"))) {
                plan.stores.push_back(&node);
            } else if (node.kind == "Name") {
                (node.stored ? rebound : plan.names).push_back(&node);
            } else if (isPath) {
                (node.kind == "Attribute" ? plan.attributes : plan.itemReads).push_back(&node);
            } else if (node.kind == "Call") {
                plan.calls.push_back(&node);
            }
            plan.bindsMidway = plan.bindsMidway || isOneOf(node.kind, {"NamedExpr", "comprehension"});
            return true;
        });
    }
    // Paths are followed before the line runs, so they must not depend on a name that it binds on the way.
    if (plan.bindsMidway || !plan.stores.empty()) {
        for (const auto* paths : {&plan.stores, &plan.attributes, &plan.calls, &plan.itemReads}) {
            for (const Node* path : *paths) {
                (paths == &plan.calls ? path->children[0] : *path).walk([&](const Node& part) {
                    plan.understood = plan.understood && !(part.kind == "Name" &&
                                                           std::ranges::count(rebound, part.text, &Node::text) != 0);
                    return true;
                });
            }
        }
    }
    return plan;
}

bool Effects::inOneStatement(int line, int otherLine) const {
    if (static_cast<std::size_t>(std::max(line, otherLine)) >= m_statements.size()) {
        return false;
    }
    const auto& here = m_statements[static_cast<std::size_t>(line)];
    return std::ranges::find_first_of(here, m_statements[static_cast<std::size_t>(otherLine)]) != here.end();
}

bool Effects::predict(int line, PyObject* locals, std::vector<Touch>& touches) {
    const auto at = static_cast<std::size_t>(line);
    // None stood for an item that a defaultdict has made since, and the path that led to it may have changed.
    if (at >= m_plans.size() || std::ranges::any_of(touches, [](const Touch& each) { return each.object.is_none(); })) {
        return false;
    }
    auto& plan = m_plans[at];
    if (!plan) {
        plan = planFor(m_statements[at]);
    }
    return plan->understood && Prediction(m_heap, locals, touches).follow(*plan);
}

} // namespace pal::worker
