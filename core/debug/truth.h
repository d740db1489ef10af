#pragma once

#include "core/trace/trace.h"

namespace pal::debug {

/// Whether a condition holds at the cursor. Nothing unless it can be told exactly from recorded numbers and short text.
std::optional<bool> truthOf(const trace::Cursor& cursor, const trace::Node& condition);

} // namespace pal::debug
