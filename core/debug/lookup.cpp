#include "core/debug/lookup.h"

#include "core/trace/repr.h"

#include <algorithm>
#include <charconv>

namespace pal::debug {
namespace {

using namespace trace;

/// Keys are searched one by one, so larger dicts are not looked into.
constexpr std::size_t maxSearchedItems = 4000;
constexpr std::size_t keyRoom = 200;

std::optional<std::int64_t> calculate(std::int64_t left, std::string_view operation, std::int64_t right) {
    std::int64_t result = 0;
    if ((operation == "FloorDiv" || operation == "Mod") && right > 0) {
        // Python rounds down where C++ rounds towards zero.
        const std::int64_t borrow = left % right < 0 ? 1 : 0;
        return operation == "Mod" ? left % right + borrow * right : left / right - borrow;
    }
    const bool failed = operation == "Add" ? __builtin_add_overflow(left, right, &result)
                        : operation == "Sub" || operation == "USub"
                            ? __builtin_sub_overflow(left, right, &result)
                            : operation != "Mult" || __builtin_mul_overflow(left, right, &result);
    return failed ? std::nullopt : std::optional(result);
}

std::optional<ValueRef> valueFor(const Cursor& cursor, const Object& object, const std::optional<std::string>& key) {
    for (std::size_t at = 0; key && at + 1 < std::min(object.items.size(), maxSearchedItems); at += 2) {
        if (repr(cursor, object.items[at], keyRoom) == *key) {
            return object.items[at + 1];
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::int64_t> integerOf(const Cursor& cursor, const Node& node) {
    if (node.kind == "Constant") {
        std::int64_t number = 0;
        const char* end = node.text.data() + node.text.size();
        const auto read = std::from_chars(node.text.data(), end, number);
        return read.ptr == end && read.ec == std::errc() ? std::optional(number) : std::nullopt;
    }
    if ((node.kind == "UnaryOp" || node.kind == "BinOp") && !node.children.empty()) {
        const auto left = node.children.size() == 2 ? integerOf(cursor, node.children.front()) : 0;
        if (!left) {
            return std::nullopt;
        }
        const auto right = integerOf(cursor, node.children.back());
        return right ? calculate(*left, node.text, *right) : std::nullopt;
    }
    const auto found = lookUp(cursor, node);
    const Value value = found ? cursor.trace().value(*found) : Value();
    return value.tag == Tag::Int ? std::optional(value.integer) : std::nullopt;
}

std::optional<std::string> keyText(const Cursor& cursor, const Node& node) {
    if (node.kind == "Constant") {
        return node.text;
    }
    if (isPath(node)) {
        const auto found = lookUp(cursor, node);
        return found ? std::optional(repr(cursor, *found, keyRoom)) : std::nullopt;
    }
    const auto number = integerOf(cursor, node);
    return number ? std::optional(std::to_string(*number)) : std::nullopt;
}

std::optional<ValueRef> lookUp(const Cursor& cursor, const Node& node) {
    if (node.kind == "Name") {
        const auto key = cursor.resolve(node.text);
        return key ? cursor.valueOf(*key) : std::nullopt;
    }
    const auto owner = isPath(node) && !node.children.empty() ? lookUp(cursor, node.children.front()) : std::nullopt;
    const Object* object = owner ? cursor.objectAt(*owner) : nullptr;
    if (object == nullptr) {
        return std::nullopt;
    }
    if (node.kind == "Attribute") {
        return object->kind == ObjectKind::Record ? valueFor(cursor, *object, node.text) : std::nullopt;
    }
    if (node.children.size() != 2) {
        return std::nullopt;
    }
    if (object->kind == ObjectKind::Dict) {
        return valueFor(cursor, *object, keyText(cursor, node.children[1]));
    }
    const bool numbered = object->kind == ObjectKind::Sequence || object->kind == ObjectKind::Tuple;
    if (const auto index = numbered ? integerOf(cursor, node.children[1]) : std::nullopt) {
        const std::size_t at = static_cast<std::size_t>(*index) + (*index < 0 ? object->items.size() : 0);
        return at < object->items.size() ? std::optional(object->items[at]) : std::nullopt;
    }
    return std::nullopt;
}

bool isDefinition(const Cursor& cursor, ValueRef value) {
    const Value stored = cursor.trace().value(value);
    const std::string_view type = typeName(cursor, value);
    return type == "module" || type == "type" || type.ends_with("function") || type == "builtin_function_or_method" ||
           type == "FunctionClass" || type == "_lru_cache_wrapper" || stored.text.starts_with("<class ");
}

bool isPath(const Node& node) {
    return node.kind == "Name" || node.kind == "Subscript" || node.kind == "Attribute";
}

bool isLoop(const Node& statement) {
    return statement.kind == "For" || statement.kind == "While";
}

} // namespace pal::debug
