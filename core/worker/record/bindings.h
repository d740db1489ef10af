#pragma once

#include "core/worker/record/heap.h"

namespace pal::worker {

/// The variables of one frame as last seen, in the order of Python's own dict.
class Bindings {
public:
    explicit Bindings(std::size_t depth) : m_depth(depth) {}

    /// Records what differs in `variables`, a dict.
    void update(PyObject* variables, bool innermost, trace::ByteWriter& out, Names& names, Heap& heap);
    void releaseAll(Heap& heap);
    /// Goes with Heap::abandon.
    void abandon();

private:
    struct Binding {
        py::object key;
        PyObject* value = nullptr;         ///< Retained by the heap.
        std::optional<std::uint32_t> name; ///< None for Python's own, such as __name__.
    };

    void moveTo(std::size_t index, PyObject* key, trace::ByteWriter& out, Names& names, Heap& heap);
    void erase(std::size_t from, std::size_t to, trace::ByteWriter& out, Heap& heap);

    std::size_t m_depth;
    std::vector<Binding> m_bindings;
};

} // namespace pal::worker
