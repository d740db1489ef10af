#include "core/worker/record/leaf_text.h"

#include "core/trace/repr.h"

#include <cmath>
#include <numbers>

namespace pal::worker {
namespace {

constexpr std::size_t maxCharacters = 1000;
/// Writing an integer in decimal takes time that grows with the square of its length.
constexpr std::size_t maxIntegerBits = 20'000;

std::size_t beyondLimit(py::handle text) {
    return std::max(maxCharacters, static_cast<std::size_t>(PyUnicode_GetLength(text.ptr()))) - maxCharacters;
}

std::string withoutAddresses(std::string text) {
    constexpr std::string_view marker = " at 0x";
    for (std::size_t at = 0; text.ends_with('>') && (at = text.find(marker, at)) != std::string::npos;) {
        text.erase(at, text.find_first_not_of("0123456789abcdef", at + marker.size()) - at);
    }
    return text;
}

std::string placeholder(PyObject* value) {
    return std::string("<") + Py_TYPE(value)->tp_name + " object>";
}

} // namespace

LeafText leafText(PyObject* value) {
    if (PyUnicode_CheckExact(value)) {
        return {utf8(py::repr(firstCharacters(value, maxCharacters))), beyondLimit(value)};
    }
    if (PyLong_CheckExact(value)) {
        if (const auto bits = py::handle(value).attr("bit_length")().cast<std::size_t>(); bits > maxIntegerBits) {
            const double digits = std::ceil(static_cast<double>(bits) * std::numbers::ln2 / std::numbers::ln10);
            return {"<an integer of about " + trace::withSeparators(static_cast<std::uint64_t>(digits)) + " digits>"};
        }
    }
    if (PyModule_Check(value)) {
        return {"<module " + utf8(py::repr(py::getattr(value, "__name__", py::str()))) + ">"};
    }
    // An iterator's repr may show its position, which would go stale.
    if (PyIter_Check(value) != 0 && !PyGen_Check(value)) {
        return {placeholder(value)};
    }
    const auto text = py::reinterpret_steal<py::object>(PyObject_Repr(value));
    if (!text) {
        // Among other causes, the recorder refuses to enter the program's own code.
        PyErr_Clear();
        return {placeholder(value)};
    }
    return {withoutAddresses(utf8(firstCharacters(text, maxCharacters))), beyondLimit(text)};
}

} // namespace pal::worker
