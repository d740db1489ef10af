#pragma once

#include "core/protocol/job.h"
#include "core/worker/confine/landlock.h"

#include <memory>

namespace pal::worker {

/// The kernel's boundary around programs. It only ever narrows. Each step throws if the kernel refuses it.
class Confinement {
public:
    /// Confines this process, the warm parent, for good: from here on it can read `readable` and nothing else.
    explicit Confinement(const std::vector<std::string>& readable);

    /// Notes how much memory the parent holds, which does not count against its children.
    void measureParent();
    /// In a new child: takes away what only the parent needs, such as forking and signalling.
    void enterChild() const;
    /// In a child: `reservedBytes` is address space that the worker has mapped for its own use.
    void applyLimits(const Limits& limits, std::size_t reservedBytes) const;

    [[nodiscard]] const std::string& description() const { return m_description; }

private:
    std::string m_description;
    std::string m_childFilter;
    int m_memoryFile = -1;
    std::size_t m_parentBytes = 0;
    int m_parent = 0;
};

/// What any program must be able to read: shared libraries, locales, time zones and chance.
std::vector<std::string> systemLibraries();

/// Confines this process for good, as the first of a shell script's. Beyond `places` it has the system's libraries and
/// /dev/null. A tracer must count its processes and judge its watched calls, which fail without one.
void confineShell(Places places, const Limits& limits, std::size_t maxFileBytes);

} // namespace pal::worker
