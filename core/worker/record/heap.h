#pragma once

#include "core/worker/record/guard.h"
#include "core/worker/record/names.h"
#include "core/worker/record/shapes.h"

namespace pal::worker {

/// An object that a line may change, and where in it if that is known.
struct Touch {
    py::object object;
    enum class Where : std::uint8_t { Anywhere, AtKey, AtEnd } where = Where::Anywhere;
    py::object key;
};

/// Keeps a shadow of each container that variables can reach: the items that it held when last seen.
/// Comparing the two finds changes made in place. Holding the items keeps their addresses from being reused.
class Heap {
public:
    Heap(trace::ByteWriter& out, Names& names, Guard& guard, std::pmr::memory_resource& memory);

    /// Holds a value, and declares what `write` will need. Call it between events.
    void retain(PyObject* value) {
        if (!isScalar(value)) {
            note(value);
        }
        Py_INCREF(value);
    }
    void write(PyObject* value);
    /// Takes effect in `collect`, except for numbers and strings, which have no finalisers and no shadows.
    void release(PyObject* value) { isScalar(value) ? Py_DECREF(value) : m_released.push_back(value); }

    void compareAll();
    void compare(std::span<const Touch> touches);
    /// Records the items of the objects that were first seen in this step.
    void fillNew();
    /// Forgets what nothing reaches any more. The program's finalisers may run.
    void collect();
    /// Lets go of every value, even in the middle of a step. Nothing may be called after it.
    void abandon();

    /// Whether compareAll costs more than working out what a line can touch.
    [[nodiscard]] bool isLarge() const { return m_weight > largeWeight; }
    /// Whether there is nothing to compare, fill or collect, as in a program that has only numbers.
    [[nodiscard]] bool isIdle() const { return m_watched.empty() && m_unfilled.empty() && m_released.empty(); }
    [[nodiscard]] bool hasDefaultDicts() const { return m_defaultDicts != 0; }
    /// A view such as `d.keys()` changes on lines that do not name it.
    [[nodiscard]] bool hasViews() const { return m_views != 0; }
    Shapes& shapes() { return m_shapes; }

private:
    static std::size_t weightOf(const Shape& shape);

    struct Shadow {
        PyObject* object;
        const Shape* shape;
        std::uint32_t id;
        Items items;
        std::size_t holders = 0;
        std::size_t watchIndex = unwatched;
        std::size_t fingerprint = 0; ///< Of a Foreign object.
        bool outOfOrder = false;     ///< A large set, whose new members were put at the end.
        py::object positions;        ///< For a large dict: the place of each plain key.
    };
    /// In items compared by compareAll.
    static constexpr std::size_t largeWeight = 256;
    static constexpr std::size_t unwatched = SIZE_MAX;

    void note(PyObject* value);
    void declare(PyObject* value, const Shape& shape);
    void forget(Shadow& shadow);
    void compareWhole(Shadow& shadow);
    void compareForeign(Shadow& shadow);
    bool compareListPart(Shadow& shadow, const Touch& touch, std::size_t touchCount);
    bool compareSetMember(Shadow& shadow, PyObject* member);
    bool compareDictEntry(Shadow& shadow, PyObject* key);
    void splice(Shadow& shadow, trace::Op op, std::size_t start, std::size_t removed, std::span<PyObject* const> added);
    void writeText(PyObject* value, std::uint32_t type);

    trace::ByteWriter& m_out;
    Names& m_names;
    Guard& m_guard;
    Shapes m_shapes;
    std::uint32_t m_intName;
    std::uint32_t m_strName;
    std::pmr::unordered_map<PyObject*, Shadow> m_shadows;
    std::pmr::vector<Shadow*> m_watched;
    std::pmr::vector<Shadow*> m_unfilled;
    std::pmr::vector<std::uint32_t> m_freeIds;
    Items m_released;
    Items m_scratch;
    std::size_t m_weight = 0;
    std::size_t m_defaultDicts = 0;
    std::size_t m_views = 0;
};

/// The same object, or equal numbers or strings of one type.
bool isSameValue(PyObject* left, PyObject* right);

} // namespace pal::worker
