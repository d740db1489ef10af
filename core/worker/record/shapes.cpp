#include "core/worker/record/shapes.h"

#include "core/worker/record/leaf_text.h"

#include <algorithm>

namespace pal::worker {
namespace {

using trace::ObjectKind;

PyObject* ownAttribute(PyTypeObject* type, const char* name) {
    return type->tp_dict == nullptr ? nullptr : PyDict_GetItemString(type->tp_dict, name);
}

bool isFrom(PyTypeObject* type, const char* module) {
    PyObject* name = ownAttribute(type, "__module__");
    return name != nullptr && PyUnicode_Check(name) && PyUnicode_CompareWithASCIIString(name, module) == 0;
}

std::span<PyTypeObject* const> ancestry(PyTypeObject* type) {
    return {reinterpret_cast<PyTypeObject**>(PySequence_Fast_ITEMS(type->tp_mro)),
            static_cast<std::size_t>(PyTuple_GET_SIZE(type->tp_mro))};
}

bool isProgramClass(PyTypeObject* type) {
    return isFrom(type, "__main__") && std::ranges::all_of(ancestry(type), [](PyTypeObject* base) {
               return base == &PyBaseObject_Type || isFrom(base, "__main__") || isFrom(base, "abc") ||
                      isFrom(base, "typing");
           });
}

PyTypeObject* collectionsType(const char* name) {
    return reinterpret_cast<PyTypeObject*>(py::object(py::module_::import("_collections").attr(name)).release().ptr());
}

void addSlots(Shape& shape, PyTypeObject* type) {
    for (PyTypeObject* base : ancestry(type)) {
        if (isFrom(base, "__main__")) {
            for (const auto& [name, member] : py::reinterpret_borrow<py::dict>(base->tp_dict)) {
                if (Py_IS_TYPE(member.ptr(), &PyMemberDescr_Type)) {
                    shape.slots.emplace_back(py::reinterpret_borrow<py::object>(name),
                                             py::reinterpret_borrow<py::object>(member));
                }
            }
        }
    }
}

template <typename Keep>
void addEntries(PyObject* dict, Items& items, const Keep& keep) {
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value) != 0;) {
        if (keep(key, value)) {
            items.push_back(key);
            items.push_back(value);
        }
    }
}

void addEntries(PyObject* dict, Items& items) {
    addEntries(dict, items, [](PyObject*, PyObject*) { return true; });
}

template <typename Take>
void iterate(PyTypeObject* builtIn, PyObject* container, const Take& take) {
    const py::object iterator = owned(builtIn->tp_iter(container));
    while (PyObject* item = PyIter_Next(iterator.ptr())) {
        Py_DECREF(item); // The container keeps it alive.
        take(item);
    }
}

void addOrderedEntries(PyObject* dict, Items& items) {
    iterate(&PyODict_Type, dict, [&](PyObject* key) { items.insert(items.end(), {key, PyDict_GetItem(dict, key)}); });
    // Walking in order hashes the keys, which is refused where the program wrote __hash__.
    if (PyErr_Occurred() != nullptr || std::ranges::count(items, nullptr) != 0) {
        PyErr_Clear();
        items.clear();
        addEntries(dict, items);
    }
}

void addFields(PyObject* instance, const Shape& shape, Items& items) {
    for (const auto& [name, member] : shape.slots) {
        if (PyObject* value = PyMemberDescr_Type.tp_descr_get(member.ptr(), instance, nullptr)) {
            Py_DECREF(value);
            items.insert(items.end(), {name.ptr(), value});
        }
        PyErr_Clear();
    }
    if (PyObject* fields = PyObject_GenericGetDict(instance, nullptr)) {
        Py_DECREF(fields);
        addEntries(fields, items, [](PyObject* key, PyObject*) { return PyUnicode_CheckExact(key); });
    }
    PyErr_Clear();
}

bool isClassData(PyObject* key, PyObject* value) {
    return PyUnicode_CheckExact(key) && PyUnicode_GET_LENGTH(key) > 0 && PyUnicode_READ_CHAR(key, 0) != '_' &&
           Py_TYPE(value)->tp_descr_get == nullptr;
}

} // namespace

Shapes::Shapes() : m_deque(collectionsType("deque")), m_defaultDict(collectionsType("defaultdict")) {}

const Shape& Shapes::of(PyObject* value) {
    if (PyType_Check(value) && isProgramClass(reinterpret_cast<PyTypeObject*>(value))) {
        return m_programClass;
    }
    PyTypeObject* type = Py_TYPE(value);
    auto found = m_known.find(type);
    if (found == m_known.end()) {
        found = m_known.emplace(type, classify(type)).first;
        Py_INCREF(type);
    }
    return found->second;
}

Shape Shapes::classify(PyTypeObject* type) const {
    const std::string name = utf8(owned(PyType_GetName(type)));
    const auto is = [&](PyTypeObject* builtIn) {
        return PyType_IsSubtype(type, builtIn) != 0 &&
               (type == builtIn || isFrom(type, "__main__") || isFrom(type, "collections"));
    };
    for (PyTypeObject* base : ancestry(type)) {
        PyObject* fields = PyType_IsSubtype(type, &PyTuple_Type) != 0 ? ownAttribute(base, "_fields") : nullptr;
        if (fields != nullptr && PyTuple_CheckExact(fields)) {
            return {Layout::NamedTuple, ObjectKind::Record, name, py::reinterpret_borrow<py::tuple>(fields)};
        }
    }
    const std::initializer_list<std::tuple<PyTypeObject*, Layout, ObjectKind>> containers{
        {&PyList_Type, Layout::List, ObjectKind::Sequence}, {m_deque, Layout::Deque, ObjectKind::Sequence},
        {&PyTuple_Type, Layout::Tuple, ObjectKind::Tuple},  {&PySet_Type, Layout::Set, ObjectKind::Set},
        {&PyFrozenSet_Type, Layout::Set, ObjectKind::Set},  {&PyODict_Type, Layout::OrderedDict, ObjectKind::Dict},
        {m_defaultDict, Layout::Dict, ObjectKind::Dict},    {&PyDict_Type, Layout::Dict, ObjectKind::Dict}};
    for (const auto& [builtIn, layout, kind] : containers) {
        if (is(builtIn)) {
            return {layout, kind, name};
        }
    }
    if (isProgramClass(type)) {
        Shape shape{Layout::Instance, ObjectKind::Record, name};
        addSlots(shape, type);
        return shape;
    }
    // By Python's convention, what can change cannot be hashed.
    const bool changes = type->tp_hash == PyObject_HashNotImplemented || isDictView(type);
    return {changes ? Layout::Foreign : Layout::Leaf, ObjectKind::Foreign, name};
}

bool Shapes::isDictView(PyTypeObject* type) {
    return std::ranges::any_of(std::array{&PyDictKeys_Type, &PyDictValues_Type, &PyDictItems_Type},
                               [&](PyTypeObject* view) { return PyType_IsSubtype(type, view) != 0; });
}

std::span<PyObject* const> Shapes::items(PyObject* value, const Shape& shape, Items& scratch) const {
    scratch.clear();
    const auto add = [&](PyObject* item) { scratch.push_back(item); };
    switch (shape.layout) {
    case Layout::List:
    case Layout::Tuple:
        return {PySequence_Fast_ITEMS(value), static_cast<std::size_t>(Py_SIZE(value))};
    case Layout::NamedTuple:
        for (Py_ssize_t at = 0; at < std::min(Py_SIZE(value), Py_SIZE(shape.fieldNames.ptr())); ++at) {
            scratch.insert(scratch.end(), {PyTuple_GET_ITEM(shape.fieldNames.ptr(), at), PyTuple_GET_ITEM(value, at)});
        }
        break;
    case Layout::Set:
        iterate(&PySet_Type, value, add);
        break;
    case Layout::Deque:
        iterate(m_deque, value, add);
        break;
    case Layout::Dict:
        addEntries(value, scratch);
        break;
    case Layout::OrderedDict:
        addOrderedEntries(value, scratch);
        break;
    case Layout::Instance:
        addFields(value, shape, scratch);
        break;
    case Layout::Class:
        addEntries(reinterpret_cast<PyTypeObject*>(value)->tp_dict, scratch, isClassData);
        break;
    case Layout::Leaf:
    case Layout::Foreign:
        break;
    }
    return scratch;
}

std::pair<std::string, std::string> Shapes::brackets(PyObject* value, const Shape& shape) const {
    const auto builtInAttribute = [&](PyTypeObject* type, const char* name) {
        const py::object member = py::handle(reinterpret_cast<PyObject*>(type)).attr(name);
        return leafText(member.attr("__get__")(py::handle(value)).ptr()).text;
    };
    switch (shape.layout) {
    case Layout::List:
        return {"[", "]"};
    case Layout::Tuple:
        return {"(", ")"};
    case Layout::Deque: {
        const std::string limit = builtInAttribute(m_deque, "maxlen");
        return {shape.name + "([", limit == "None" ? "])" : "], maxlen=" + limit + ")"};
    }
    case Layout::Set:
    case Layout::Dict:
    case Layout::OrderedDict:
        if (isDefaultDict(value)) {
            return {shape.name + "(" + builtInAttribute(m_defaultDict, "default_factory") + ", {", "})"};
        }
        if (PySet_CheckExact(value) || PyDict_CheckExact(value)) {
            return {"{", "}"};
        }
        return {shape.name + "({", "})"};
    case Layout::NamedTuple:
    case Layout::Instance:
        return {shape.name + "(", ")"};
    case Layout::Class:
        return {std::string("class ") + reinterpret_cast<PyTypeObject*>(value)->tp_name + "(", ")"};
    default:
        return {};
    }
}

} // namespace pal::worker
