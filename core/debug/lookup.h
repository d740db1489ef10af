#pragma once

#include "core/trace/trace.h"

// Reads a program's syntax against a recorded state.
namespace pal::debug {

/// The recorded value that a name, or a path such as `grid[i + 1].cells`, stands for at the cursor.
std::optional<trace::ValueRef> lookUp(const trace::Cursor& cursor, const trace::Node& node);

/// Modules, functions and classes: what a program uses, as opposed to its data.
bool isDefinition(const trace::Cursor& cursor, trace::ValueRef value);

bool isPath(const trace::Node& node);
bool isLoop(const trace::Node& statement);

} // namespace pal::debug
