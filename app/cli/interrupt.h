#pragma once

#include <stop_token>

namespace pal::cli {

/// From the first call on, Ctrl+C or SIGTERM requests this stop, from the event loop. A second one ends the process.
std::stop_token interruption();

} // namespace pal::cli
