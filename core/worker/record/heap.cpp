#include "core/worker/record/heap.h"

#include "core/worker/record/leaf_text.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace pal::worker {
namespace {

using trace::Op;
using trace::Tag;

bool isFieldName(const Shape& shape, std::size_t index, PyObject* item) {
    return shape.kind == trace::ObjectKind::Record && index % 2 == 0 && PyUnicode_CheckExact(item);
}

std::size_t fingerprintOf(PyObject* value) {
    constexpr std::hash<std::string_view> hash;
    if (Py_buffer view; PyObject_CheckBuffer(value) != 0 && PyObject_GetBuffer(value, &view, PyBUF_C_CONTIGUOUS) == 0) {
        const std::size_t ofBytes = hash({static_cast<const char*>(view.buf), static_cast<std::size_t>(view.len)});
        PyBuffer_Release(&view);
        return ofBytes;
    }
    PyErr_Clear();
    const LeafText text = leafText(value);
    return hash(text.text) + text.charactersLeftOut;
}

} // namespace

bool isSameValue(PyObject* left, PyObject* right) {
    if (left == right || Py_TYPE(left) != Py_TYPE(right)) {
        return left == right;
    }
    if (PyFloat_CheckExact(left)) {
        return std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(left)) ==
               std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(right));
    }
    // Straight to the type's own comparison, which cannot fail.
    return (PyLong_CheckExact(left) || PyUnicode_CheckExact(left)) &&
           py::reinterpret_steal<py::object>(Py_TYPE(left)->tp_richcompare(left, right, Py_EQ)).ptr() == Py_True;
}

Heap::Heap(trace::ByteWriter& out, Names& names, Guard& guard, std::pmr::memory_resource& memory)
    : m_out(out), m_names(names), m_guard(guard), m_intName(names.idOf("int")), m_strName(names.idOf("str")),
      m_shadows(&memory), m_watched(&memory), m_unfilled(&memory), m_freeIds(&memory), m_released(&memory),
      m_scratch(&memory) {}

std::size_t Heap::weightOf(const Shape& shape) {
    constexpr std::size_t objectWeight = 4;
    return shape.layout == Layout::Foreign ? largeWeight + 1 : objectWeight;
}

void Heap::note(PyObject* value) {
    if (isScalar(value)) {
        return;
    }
    m_guard.raise();
    if (const auto known = m_shadows.find(value); known != m_shadows.end()) {
        ++known->second.holders;
    } else if (const Shape& shape = m_shapes.of(value); shape.layout == Layout::Leaf) {
        m_names.idOf(shape.name);
    } else {
        declare(value, shape);
    }
}

void Heap::declare(PyObject* value, const Shape& shape) {
    if (m_shadows.size() >= trace::maxObjects) {
        throw std::length_error("too many objects");
    }
    auto id = static_cast<std::uint32_t>(m_shadows.size());
    if (!m_freeIds.empty()) {
        id = m_freeIds.back();
        m_freeIds.pop_back();
    }
    const auto [opening, closing] = m_shapes.brackets(value, shape);
    const auto names = {m_names.idOf(shape.name), m_names.idOf(opening), m_names.idOf(closing)};
    m_out.code(Op::New);
    m_out.number(id);
    m_out.code(shape.kind);
    for (const std::uint32_t name : names) {
        m_out.number(name);
    }
    Shadow& shadow =
        m_shadows.emplace(value, Shadow{value, &shape, id, Items(m_scratch.get_allocator()), 1}).first->second;
    m_unfilled.push_back(&shadow);
    m_defaultDicts += m_shapes.isDefaultDict(value) ? 1 : 0;
}

void Heap::write(PyObject* value) {
    if (PyLong_CheckExact(value)) {
        int overflow = 0;
        if (const long long number = PyLong_AsLongLongAndOverflow(value, &overflow); overflow == 0) {
            m_out.code(Tag::Int);
            m_out.integer(number);
        } else {
            writeText(value, m_intName);
        }
    } else if (PyFloat_CheckExact(value)) {
        m_out.code(Tag::Float);
        m_out.real(PyFloat_AS_DOUBLE(value));
    } else if (PyUnicode_CheckExact(value)) {
        writeText(value, m_strName);
    } else if (isScalar(value)) {
        m_out.code(value == Py_None ? Tag::None : value == Py_True ? Tag::True : Tag::False);
    } else if (const auto known = m_shadows.find(value); known != m_shadows.end()) {
        m_out.code(Tag::Object);
        m_out.number(known->second.id);
    } else {
        writeText(value, m_names.idOf(m_shapes.of(value).name));
    }
}

void Heap::writeText(PyObject* value, std::uint32_t type) {
    m_guard.raise();
    const LeafText text = leafText(value);
    m_out.code(Tag::Text);
    m_out.number(type);
    m_out.number(text.charactersLeftOut);
    m_out.text(text.text);
}

void Heap::splice(Shadow& shadow, Op op, std::size_t start, std::size_t removed, std::span<PyObject* const> added) {
    // The shadow is brought up to date first, since describing a value runs library code.
    // Room is made before that, so that whatever throws, each item in the shadow is held exactly once.
    if (const std::size_t needed = shadow.items.size() - removed + added.size(); needed > shadow.items.capacity()) {
        shadow.items.reserve(std::max(needed, 2 * shadow.items.size()));
    }
    const auto first = shadow.items.begin() + static_cast<std::ptrdiff_t>(start);
    const auto reused = static_cast<std::ptrdiff_t>(std::min(removed, added.size()));
    m_released.insert(m_released.end(), first, first + static_cast<std::ptrdiff_t>(removed));
    std::ranges::for_each(added, [](PyObject* item) { Py_INCREF(item); });
    std::copy_n(added.begin(), reused, first);
    shadow.items.insert(shadow.items.erase(first + reused, first + static_cast<std::ptrdiff_t>(removed)),
                        added.begin() + reused, added.end());
    m_weight += shadow.watchIndex == unwatched ? 0 : added.size() - removed;

    const std::size_t end = start + added.size();
    for (std::size_t at = start; at < end; ++at) {
        note(shadow.items[at]);
        if (isFieldName(*shadow.shape, at, shadow.items[at])) {
            m_names.idOf(utf8(shadow.items[at]));
        }
    }
    m_out.code(op);
    m_out.number(shadow.id);
    if (op == Op::Splice) {
        m_out.number(start);
        m_out.number(removed);
    }
    m_out.number(added.size());
    for (std::size_t at = start; at < end; ++at) {
        if (isFieldName(*shadow.shape, at, shadow.items[at])) {
            m_out.code(Tag::Field);
            m_out.number(m_names.idOf(utf8(shadow.items[at])));
        } else {
            write(shadow.items[at]);
        }
    }
}

void Heap::fillNew() {
    while (!m_unfilled.empty()) {
        Shadow& shadow = *m_unfilled.back();
        m_unfilled.pop_back();
        const Layout layout = shadow.shape->layout;
        if (layout != Layout::Tuple && layout != Layout::NamedTuple) {
            shadow.watchIndex = m_watched.size();
            m_watched.push_back(&shadow);
            m_weight += weightOf(*shadow.shape);
            m_views += layout == Layout::Foreign && Shapes::isDictView(Py_TYPE(shadow.object)) ? 1 : 0;
        }
        if (layout == Layout::Foreign) {
            shadow.fingerprint = fingerprintOf(shadow.object);
            m_out.code(Op::Fill);
            m_out.number(shadow.id);
            m_out.number(1);
            writeText(shadow.object, m_names.idOf(shadow.shape->name));
        } else {
            splice(shadow, Op::Fill, 0, 0, m_shapes.items(shadow.object, *shadow.shape, m_scratch));
        }
    }
}

void Heap::compareAll() {
    for (Shadow* shadow : m_watched) {
        compareWhole(*shadow);
    }
}

void Heap::compare(std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
        const auto known = m_shadows.find(touch.object.ptr());
        if (known == m_shadows.end() || known->second.watchIndex == unwatched) {
            continue;
        }
        Shadow& shadow = known->second;
        const Layout layout = shadow.shape->layout;
        const bool keyed = touch.where == Touch::Where::AtKey;
        m_guard.raise();
        const bool done =
            (layout == Layout::List && compareListPart(shadow, touch, touches.size())) ||
            (layout == Layout::Dict && keyed && compareDictEntry(shadow, touch.key.ptr())) ||
            (layout == Layout::Set && keyed && touches.size() == 1 && compareSetMember(shadow, touch.key.ptr()));
        if (!done) {
            compareWhole(shadow);
        }
    }
}

void Heap::compareWhole(Shadow& shadow) {
    m_guard.raise();
    if (shadow.shape->layout == Layout::Foreign) {
        compareForeign(shadow);
        return;
    }
    const auto now = m_shapes.items(shadow.object, *shadow.shape, m_scratch);
    const Items& before = shadow.items;
    if (std::ranges::equal(now, before)) {
        return;
    }
    const auto stillIn = [&](PyObject* member) { return PySet_Contains(shadow.object, member) == 1; };
    if (shadow.outOfOrder && now.size() == before.size() && std::ranges::all_of(before, stillIn)) {
        return;
    }
    PyErr_Clear();
    shadow.outOfOrder = false;
    shadow.positions = {};
    if (now.size() == before.size()) {
        for (std::size_t at = 0; at < now.size(); ++at) {
            std::size_t end = at;
            while (end < now.size() && !isSameValue(now[end], before[end])) {
                ++end;
            }
            if (end > at) {
                splice(shadow, Op::Splice, at, end - at, now.subspan(at, end - at));
                at = end;
            }
        }
        return;
    }
    // Whole pairs, so that keys and values keep their places.
    const bool keyed = shadow.shape->kind == trace::ObjectKind::Dict || shadow.shape->kind == trace::ObjectKind::Record;
    const std::size_t pairMask = keyed ? ~std::size_t{1} : ~std::size_t{0};
    const std::size_t head =
        static_cast<std::size_t>(std::ranges::mismatch(now, before, isSameValue).in1 - now.begin()) & pairMask;
    std::size_t tail = 0;
    while (head + tail < std::min(now.size(), before.size()) &&
           isSameValue(now[now.size() - 1 - tail], before[before.size() - 1 - tail])) {
        ++tail;
    }
    tail &= pairMask;
    splice(shadow, Op::Splice, head, before.size() - head - tail, now.subspan(head, now.size() - head - tail));
}

void Heap::compareForeign(Shadow& shadow) {
    if (const std::size_t now = fingerprintOf(shadow.object); now != std::exchange(shadow.fingerprint, now)) {
        m_out.code(Op::Splice);
        for (const std::uint32_t number : {shadow.id, 0U, 1U, 1U}) {
            m_out.number(number);
        }
        writeText(shadow.object, m_names.idOf(shadow.shape->name));
    }
}

bool Heap::compareListPart(Shadow& shadow, const Touch& touch, std::size_t touchCount) {
    const auto now = m_shapes.items(shadow.object, *shadow.shape, m_scratch);
    const Items& before = shadow.items;
    if (touch.where == Touch::Where::AtEnd) {
        // Each touch can have popped one item that another then replaced.
        const std::size_t common = std::min(now.size(), before.size());
        std::size_t from = common - std::min(common, touchCount);
        while (from < common && isSameValue(now[from], before[from])) {
            ++from;
        }
        if (from < std::max(now.size(), before.size())) {
            splice(shadow, Op::Splice, from, before.size() - from, now.subspan(from));
        }
        return true;
    }
    if (touch.where != Touch::Where::AtKey || now.size() != before.size() || !PyLong_CheckExact(touch.key.ptr())) {
        return false;
    }
    const Py_ssize_t index = PyNumber_AsSsize_t(touch.key.ptr(), nullptr);
    const std::size_t at = static_cast<std::size_t>(index) + (index < 0 ? now.size() : 0);
    if (at < now.size() && !isSameValue(now[at], before[at])) {
        splice(shadow, Op::Splice, at, 1, now.subspan(at, 1));
    }
    return true;
}

bool Heap::compareSetMember(Shadow& shadow, PyObject* member) {
    // Only walking a set tells its order, which is not worth doing at each step for a large one.
    constexpr std::size_t largeSet = 1000;
    const std::size_t before = shadow.items.size();
    const auto now = static_cast<std::size_t>(PySet_GET_SIZE(shadow.object));
    if (before >= largeSet && now == before + 1) {
        shadow.outOfOrder = true;
        splice(shadow, Op::Splice, before, 0, {&member, 1});
    }
    return now == shadow.items.size();
}

bool Heap::compareDictEntry(Shadow& shadow, PyObject* key) {
    const std::size_t before = shadow.items.size();
    const auto now = 2 * static_cast<std::size_t>(PyDict_GET_SIZE(shadow.object));
    PyObject* value = PyDict_GetItem(shadow.object, key);
    if (before < largeWeight || value == nullptr || (now != before && now != before + 2)) {
        return false;
    }
    if (!shadow.positions) {
        shadow.positions = py::dict();
        for (std::size_t at = 0; at < before; at += 2) {
            if (PyDict_SetItem(shadow.positions.ptr(), shadow.items[at], py::int_(at).ptr()) != 0) {
                PyErr_Clear();
                shadow.positions = {};
                return false;
            }
        }
    }
    if (PyObject* position = PyDict_GetItem(shadow.positions.ptr(), key)) {
        if (const std::size_t at = PyLong_AsSize_t(position) + 1; !isSameValue(value, shadow.items[at])) {
            splice(shadow, Op::Splice, at, 1, {&value, 1});
        }
        return true;
    }
    // A new key is the last. The dict's own key object is wanted, and `key` may only equal it.
    const py::handle dictType(reinterpret_cast<PyObject*>(&PyDict_Type));
    const py::object last = owned(PyIter_Next(dictType.attr("__reversed__")(py::handle(shadow.object)).ptr()));
    if (now == before || PyObject_RichCompareBool(last.ptr(), key, Py_EQ) != 1) {
        PyErr_Clear();
        return false;
    }
    shadow.positions[last] = py::int_(before);
    splice(shadow, Op::Splice, before, 0, std::array{last.ptr(), value});
    return true;
}

void Heap::collect() {
    while (!m_released.empty()) {
        PyObject* value = m_released.back();
        m_released.pop_back();
        if (!isScalar(value)) {
            if (const auto known = m_shadows.find(value); known != m_shadows.end() && --known->second.holders == 0) {
                forget(known->second);
                m_shadows.erase(known);
            }
        }
        Py_DECREF(value);
    }
}

void Heap::abandon() {
    for (auto& [object, shadow] : m_shadows) {
        shadow.positions = {};
        std::ranges::for_each(shadow.items, Py_DecRef);
    }
    std::ranges::for_each(m_released, Py_DecRef);
}

void Heap::forget(Shadow& shadow) {
    m_out.code(Op::Drop);
    m_out.number(shadow.id);
    m_freeIds.push_back(shadow.id);
    m_released.insert(m_released.end(), shadow.items.rbegin(), shadow.items.rend());
    m_defaultDicts -= m_shapes.isDefaultDict(shadow.object) ? 1 : 0;
    if (shadow.watchIndex != unwatched) {
        m_weight -= weightOf(*shadow.shape) + shadow.items.size();
        m_views -= shadow.shape->layout == Layout::Foreign && Shapes::isDictView(Py_TYPE(shadow.object)) ? 1 : 0;
        m_watched.back()->watchIndex = shadow.watchIndex;
        m_watched[shadow.watchIndex] = m_watched.back();
        m_watched.pop_back();
    }
}

} // namespace pal::worker
