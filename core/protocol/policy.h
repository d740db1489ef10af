#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pal {

/// What a warm parent has loaded and may reach. Confinement only narrows, so each policy has parents of its own.
struct Policy {
    std::vector<std::string> libraries;
    std::vector<std::string> readable;  ///< Beyond Python's own libraries.
    std::vector<std::string> variables; ///< Each is NAME=VALUE.
    std::string packages;               ///< Searched before the system's.
    std::string folder;                 ///< To work in. Empty for the root, which cannot be read.
    bool fetches = false;
    std::string worker;                ///< For another language than Python: the program beside pal-worker.
    std::vector<std::string> attached; ///< Its only arguments: each file's name, and then its path.

    bool operator==(const Policy&) const = default;

    // How a worker is told. Any other argument is a library.
    static constexpr std::string_view readOption = "--read=";
    static constexpr std::string_view packagesOption = "--packages=";
    /// So that no variable, such as LD_PRELOAD, means anything while the worker loads.
    static constexpr std::string_view variablePrefix = "PAL_GRANTED_";
};

} // namespace pal
