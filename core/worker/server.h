#pragma once

#include <string>
#include <vector>

namespace pal::worker {

/// Becomes a warm, confined parent under the policy that its arguments spell, and forks a child for each program until
/// the host closes the control socket. Returns the exit status.
int serve(const std::vector<std::string>& arguments);

} // namespace pal::worker
