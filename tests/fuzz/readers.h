#pragma once

#include <string_view>

namespace pal::test {

/// Gives bytes to all that reads a worker's words: as a report, as a greeting, and as a program, a NUL and its trace.
/// Returns whether any of these took them whole. Aborts if a reader breaks a promise.
bool readAsHost(std::string_view input);

} // namespace pal::test
