#pragma once

#include <cstdint>
#include <string>

namespace pal::worker {

/// Allows what computing, importing and forking need. Every other system call fails with EPERM.
void installParentFilter();

/// A filter that takes away the calls that only the parent needs. Compiled once, so that a child only installs it.
std::string compileChildFilter();

/// The calls of a shell script that stop for its tracer to judge.
enum class WatchedCall : std::uint8_t { Signal, MakeFolder };
/// Allows what a shell and its text tools need, besides computing: processes, pipes, and files where Landlock agrees.
std::string compileShellFilter();

void installFilter(const std::string& compiled);

} // namespace pal::worker
