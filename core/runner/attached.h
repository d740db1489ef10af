#pragma once

#include <span>
#include <string>
#include <vector>

namespace pal::runner {

/// A file of the user's, which a worker is started with.
struct Attached {
    std::string name;
    std::string path;
};

/// Reads a worker's arguments: for each file, its name and its path.
std::vector<Attached> attachedIn(std::span<char*> arguments);

} // namespace pal::runner
