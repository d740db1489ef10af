#pragma once

#include <string>
#include <vector>

namespace pal::worker {

/// Becomes a warm, confined parent with these libraries loaded, and forks a child for each program until the host
/// closes the control socket. Returns the exit status.
int serve(const std::vector<std::string>& libraries);

} // namespace pal::worker
