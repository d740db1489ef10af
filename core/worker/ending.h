#pragma once

#include <string_view>

namespace pal::worker {

/// What a program's last line shows for certain. Knowing it spares most programs a syntax tree in Python objects, and
/// a watch on their calls.
struct Ending {
    bool mayBeExpression = true;
    std::string_view line; ///< If it is a whole statement.
};

Ending endingOf(std::string_view program);

} // namespace pal::worker
