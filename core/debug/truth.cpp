#include "core/debug/truth.h"

#include "core/debug/lookup.h"

#include <charconv>

namespace pal::debug {
namespace {

using namespace trace;

/// A long double holds every recorded integer and float exactly.
std::optional<long double> numberOf(const Cursor& cursor, const Node& node) {
    if (const auto whole = integerOf(cursor, node)) {
        return static_cast<long double>(*whole);
    }
    double real = 0;
    const char* end = node.text.data() + node.text.size();
    if (node.kind == "Constant" && node.text.find_first_of(".e") != std::string::npos &&
        std::from_chars(node.text.data(), end, real).ptr == end) {
        return real;
    }
    const auto found = lookUp(cursor, node);
    const Value value = found ? cursor.trace().value(*found) : Value();
    return value.tag == Tag::Float ? std::optional<long double>(value.real) : std::nullopt;
}

/// A whole string's repr, or nothing.
std::string_view stringOf(const Cursor& cursor, const Node& node) {
    const auto found = lookUp(cursor, node);
    const Value value = found ? cursor.trace().value(*found) : Value();
    const std::string_view text = node.kind == "Constant" ? std::string_view(node.text)
                                  : value.leftOut == 0    ? value.text
                                                          : "";
    constexpr std::size_t surelyWhole = 90;
    return text.starts_with('\'') && text.size() < surelyWhole ? text : "";
}

std::optional<bool> compare(const Cursor& cursor, const Node& left, std::string_view relation, const Node& right) {
    const bool equality = relation == "Eq" || relation == "NotEq";
    if (const std::string_view a = stringOf(cursor, left), b = stringOf(cursor, right);
        equality && !a.empty() && !b.empty()) {
        return (a == b) == (relation == "Eq");
    }
    const auto a = numberOf(cursor, left);
    const auto b = numberOf(cursor, right);
    if (!a || !b || !(equality || relation.starts_with("Lt") || relation.starts_with("Gt"))) {
        return std::nullopt;
    }
    return equality ? (*a == *b) == (relation == "Eq")
                    : (relation.ends_with('E') && *a == *b) || (relation.starts_with('L') ? *a < *b : *a > *b);
}

} // namespace

std::optional<bool> truthOf(const Cursor& cursor, const Node& condition) {
    const auto& parts = condition.children;
    if (condition.kind == "Compare" && parts.size() == 2) {
        return compare(cursor, parts[0], condition.text, parts[1]);
    }
    if (condition.text == "Not" && condition.kind == "UnaryOp" && parts.size() == 1) {
        const auto inner = truthOf(cursor, parts[0]);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (condition.kind == "BoolOp") {
        const bool decisive = condition.text == "Or";
        for (const Node& part : parts) {
            if (const auto truth = truthOf(cursor, part); truth != !decisive) {
                return truth;
            }
        }
        return !decisive;
    }
    if (const auto number = numberOf(cursor, condition)) {
        return *number != 0;
    }
    const auto found = lookUp(cursor, condition);
    const Tag tag = found ? cursor.trace().value(*found).tag : Tag::Text;
    return tag <= Tag::True ? std::optional(tag == Tag::True) : std::nullopt;
}

} // namespace pal::debug
