#pragma once

#include <string>

namespace pal::worker {

/// Allows what computing, importing and forking need. Every other system call fails with EPERM.
void installParentFilter();

/// A filter that takes away the calls that only the parent needs. Compiled once, so that a child only installs it.
std::string compileChildFilter();
void installFilter(const std::string& compiled);

} // namespace pal::worker
