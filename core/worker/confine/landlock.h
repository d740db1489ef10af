#pragma once

#include <string>
#include <vector>

namespace pal::worker {

/// Files, and folders with all that is in them.
struct Places {
    std::vector<std::string> readable;
    std::vector<std::string> runnable;
    std::vector<std::string> writable; ///< Only plain files and folders can be made there.
};

/// Leaves this process able to do that, and nothing else to any file. Returns the version of Landlock that enforces it.
int restrictFilesTo(const Places& places);

} // namespace pal::worker
