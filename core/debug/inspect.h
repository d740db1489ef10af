#pragma once

#include "core/trace/trace.h"

#include <stop_token>

// Variables as a tree, and the history of any value in it.
namespace pal::debug {

/// Names a value in a way that lasts from step to step: a variable, then a label for each item on the way down.
struct ValuePath {
    trace::VariableKey variable;
    std::vector<std::string> labels;
    mutable std::vector<std::size_t> lastPlaces; ///< Where each label was last found, which is tried first.
};

struct Item {
    std::string label; ///< "[3]", "['pens']" or ".eggs"; a set's items are numbered.
    trace::ValueRef value = 0;
};

std::size_t itemCount(const trace::Cursor& cursor, trace::ValueRef value);
/// `index` is below itemCount.
Item itemAt(const trace::Cursor& cursor, trace::ValueRef value, std::size_t index);

/// The path that text such as `stock["pens"][0]` names, if there is such a value at the cursor.
std::optional<ValuePath> pathNamed(const trace::Cursor& cursor, std::string text);
std::optional<trace::ValueRef> follow(const trace::Cursor& cursor, const ValuePath& path);
/// Whether the cursor's step set the value, or changed it in place.
bool changedAt(const trace::Cursor& cursor, trace::ValueRef value);

/// Each step that changed the value, within the call whose variable it is at `step`. It reads that whole call.
std::vector<std::uint32_t> historyOf(const trace::Trace& trace, const ValuePath& path, std::size_t step,
                                     const std::stop_token& stop = {});

} // namespace pal::debug
