#pragma once

#include "core/trace/trace.h"

namespace pal::trace {

/// A value as Python's repr() writes it. Past about `room` bytes, the rest becomes "… N more".
std::string repr(const Cursor& cursor, ValueRef ref, std::size_t room);

/// Text cut to about `room` bytes, with a note of how much is missing, `leftOut` characters included.
std::string shortened(std::string_view text, std::uint64_t leftOut, std::size_t room);

struct CutText {
    std::string_view kept;
    std::uint64_t leftOut = 0; ///< In characters.
};
/// Cuts at the first character that starts at or after `bytes`.
CutText cutText(std::string_view text, std::size_t bytes);

std::string_view typeName(const Cursor& cursor, ValueRef ref);

/// 1234567 as "1,234,567".
std::string withSeparators(std::uint64_t number);

} // namespace pal::trace
