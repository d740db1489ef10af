#pragma once

#include <string>
#include <vector>

namespace pal::worker {

/// Leaves this process able to read these files and folders, and to do nothing else to any file.
/// Returns the version of Landlock that enforces it.
int restrictFilesTo(const std::vector<std::string>& readable);

} // namespace pal::worker
