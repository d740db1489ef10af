#include "core/worker/record/bindings.h"

#include <algorithm>

namespace pal::worker {

void Bindings::update(PyObject* variables, bool innermost, trace::ByteWriter& out, Names& names, Heap& heap) {
    std::size_t index = 0;
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(variables, &at, &key, &value) != 0; ++index) {
        if (index == m_bindings.size() || m_bindings[index].key.ptr() != key) [[unlikely]] {
            moveTo(index, key, out, names, heap);
        }
        Binding& binding = m_bindings[index];
        if (binding.value == value || !binding.name) {
            continue;
        }
        heap.retain(value);
        PyObject* before = std::exchange(binding.value, value);
        const bool changed = before == nullptr || !isSameValue(before, value);
        if (before != nullptr) {
            heap.release(before);
        }
        if (changed) {
            out.code(innermost ? trace::Op::Set : trace::Op::SetIn);
            if (!innermost) {
                out.number(m_depth);
            }
            out.number(*binding.name);
            heap.write(value);
        }
    }
    if (index < m_bindings.size()) [[unlikely]] {
        erase(index, m_bindings.size(), out, heap);
    }
}

void Bindings::moveTo(std::size_t index, PyObject* key, trace::ByteWriter& out, Names& names, Heap& heap) {
    const auto place = m_bindings.begin() + static_cast<std::ptrdiff_t>(index);
    const auto later =
        std::find_if(place, m_bindings.end(), [&](const Binding& each) { return each.key.ptr() == key; });
    if (later != m_bindings.end()) {
        erase(index, static_cast<std::size_t>(later - m_bindings.begin()), out, heap);
        return;
    }
    const std::string name = PyUnicode_CheckExact(key) ? utf8(key) : ".";
    const bool hidden = name.starts_with('.') || (name.starts_with("__") && name.ends_with("__"));
    m_bindings.insert(place, {py::reinterpret_borrow<py::object>(key), nullptr,
                              hidden ? std::nullopt : std::optional(names.idOf(name))});
}

void Bindings::erase(std::size_t from, std::size_t to, trace::ByteWriter& out, Heap& heap) {
    for (Binding& binding : std::span(m_bindings).subspan(from, to - from)) {
        if (binding.name) {
            out.code(trace::Op::Unset);
            out.number(m_depth);
            out.number(*binding.name);
            heap.release(std::exchange(binding.value, nullptr));
        }
    }
    m_bindings.erase(m_bindings.begin() + static_cast<std::ptrdiff_t>(from),
                     m_bindings.begin() + static_cast<std::ptrdiff_t>(to));
}

void Bindings::releaseAll(Heap& heap) {
    for (Binding& binding : m_bindings) {
        if (binding.value != nullptr) {
            heap.release(std::exchange(binding.value, nullptr));
        }
    }
}

void Bindings::abandon() {
    for (Binding& binding : m_bindings) {
        Py_CLEAR(binding.value);
    }
}

} // namespace pal::worker
