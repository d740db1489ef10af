#pragma once

#include "core/protocol/descriptor.h"
#include "core/runner/attached.h"

#include <filesystem>

namespace pal::runner {

struct DiskUse {
    std::uintmax_t bytes = 0;
    std::uintmax_t files = 0;
};

/// A script's folder, with its tools and its own text beside it. All of it goes when this does.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    ~Scratch();

    /// The script can read all that is here, and change only what is in `work`.
    [[nodiscard]] const std::filesystem::path& root() const { return m_root; }
    [[nodiscard]] std::filesystem::path work() const { return m_root / "work"; }
    [[nodiscard]] std::filesystem::path tools() const { return m_root / "bin"; }

    void write(const std::filesystem::path& file, std::string_view content) const;
    /// A copy, not a link: `find` and `grep -r` pass links by, and the original stays out of reach altogether.
    void copy(const Attached& file) const;

    /// With the files that these processes hold open, though they have no name.
    [[nodiscard]] DiskUse use(const std::vector<pid_t>& processes) const;

private:
    std::filesystem::path m_root;
    Descriptor m_lock;
};

/// Removes the folders of workers that were themselves killed, or lost their power.
void removeAbandonedScratch();

} // namespace pal::runner
