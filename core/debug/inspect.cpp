#include "core/debug/inspect.h"

#include "core/debug/timeline.h"
#include "core/trace/repr.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace pal::debug {

using namespace trace;

std::size_t itemCount(const Cursor& cursor, ValueRef value) {
    const Object* object = cursor.objectAt(value);
    return object == nullptr || object->kind == ObjectKind::Foreign
               ? 0
               : object->items.size() / (object->isKeyed() ? 2 : 1);
}

Item itemAt(const Cursor& cursor, ValueRef value, std::size_t index) {
    constexpr std::size_t keyRoom = 200;
    const Object& object = *cursor.objectAt(value);
    if (!object.isKeyed()) {
        return {'[' + std::to_string(index) + ']', object.items[index]};
    }
    const std::string key = repr(cursor, object.items[2 * index], keyRoom);
    return {object.kind == ObjectKind::Dict ? '[' + key + ']' : '.' + key, object.items[2 * index + 1]};
}

std::optional<ValuePath> pathNamed(const Cursor& cursor, std::string text) {
    std::ranges::replace(text, '"', '\'');
    std::size_t at = text.find_first_of("[.");
    const auto variable = cursor.resolve(text.substr(0, at));
    ValuePath path{variable.value_or(VariableKey()), {}};
    while (at < text.size()) {
        const std::size_t end = text.find_first_of("[.", text[at] == '[' ? text.find(']', at) : at + 1);
        path.labels.push_back(text.substr(at, end - at));
        at = end;
    }
    return variable && follow(cursor, path) ? std::optional(path) : std::nullopt;
}

std::optional<ValueRef> follow(const Cursor& cursor, const ValuePath& path) {
    std::optional<ValueRef> value = cursor.valueOf(path.variable);
    path.lastPlaces.resize(path.labels.size());
    for (std::size_t level = 0; value && level < path.labels.size(); ++level) {
        const ValueRef owner = *std::exchange(value, std::nullopt);
        const std::size_t count = itemCount(cursor, owner);
        const bool keyed = count > 0 && cursor.objectAt(owner)->isKeyed();
        std::size_t& place = path.lastPlaces[level];
        place = keyed ? place : std::strtoul(path.labels[level].c_str() + 1, nullptr, 10);
        for (std::size_t tried = 0; !value && tried < (keyed ? count : std::min<std::size_t>(count, 1)); ++tried) {
            if (const Item item = itemAt(cursor, owner, (place + tried) % count); item.label == path.labels[level]) {
                value = item.value;
                place = (place + tried) % count;
            }
        }
    }
    return value;
}

bool changedAt(const Cursor& cursor, ValueRef value) {
    return value >= cursor.delta().startOffset || cursor.changedInPlace(value);
}

std::vector<std::uint32_t> historyOf(const Trace& trace, const ValuePath& path, std::size_t step,
                                     const std::stop_token& stop) {
    std::vector<std::uint32_t> steps;
    Cursor cursor(trace);
    std::optional<ValueRef> before;
    const std::size_t end = endOfCall(trace, step, path.variable.depth);
    for (std::size_t at = startOfCall(trace, step, path.variable.depth); at < end && !stop.stop_requested(); ++at) {
        cursor.seek(at);
        const auto root = cursor.valueOf(path.variable);
        if (root && !changedAt(cursor, *root)) {
            continue;
        }
        const auto value = follow(cursor, path);
        if (value != std::exchange(before, value) || (value && changedAt(cursor, *value))) {
            steps.push_back(static_cast<std::uint32_t>(at));
        }
    }
    return steps;
}

} // namespace pal::debug
