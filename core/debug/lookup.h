#pragma once

#include "core/trace/trace.h"

// Reads a program's syntax against a recorded state.
namespace pal::debug {

/// The recorded value that a name, or a path such as `grid[i + 1].cells`, stands for at the cursor.
std::optional<trace::ValueRef> lookUp(const trace::Cursor& cursor, const trace::Node& node);

/// The value of whole-number arithmetic over such paths, while it fits in 64 bits.
std::optional<std::int64_t> integerOf(const trace::Cursor& cursor, const trace::Node& node);

/// The repr of an index or a key.
std::optional<std::string> keyText(const trace::Cursor& cursor, const trace::Node& node);

/// Modules, functions and classes: what a program uses, as opposed to its data.
bool isDefinition(const trace::Cursor& cursor, trace::ValueRef value);

/// Whether the node, or any part of it outside its blocks, passes the test.
template <typename Test>
bool contains(const trace::Node& whole, const Test& test) {
    bool found = false;
    whole.walkHeader([&](const trace::Node& node) { return !(found = found || test(node)); });
    return found;
}

bool isPath(const trace::Node& node);
bool isLoop(const trace::Node& statement);

} // namespace pal::debug
