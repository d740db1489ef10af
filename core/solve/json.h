#pragma once

#include "core/solve/solution.h"

#include <iosfwd>

// The JSON that scripts rely on, one value on one line.
namespace pal {

/// With a trace, its steps are written as they are read, so any number of them fit in memory.
void writeJson(std::ostream& out, const Execution& execution);
void writeJson(std::ostream& out, const Solution& solution);
void writeJson(std::ostream& out, const Request& request);

} // namespace pal
