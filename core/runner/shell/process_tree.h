#pragma once

#include "core/protocol/descriptor.h"

#include <functional>
#include <set>
#include <vector>

namespace pal::runner {

constexpr std::size_t maxProcesses = 64;
constexpr int maxFolders = 200;

struct Pipe {
    Pipe();

    Descriptor out; ///< The end that is read.
    Descriptor in;
};

/// A process and all that descend from it, followed with ptrace: none starts unseen, none can get away, and the kernel
/// kills them all if this process dies. Unlike RLIMIT_NPROC, its cap holds for root.
class ProcessTree {
public:
    struct Listener {
        std::function<void(pid_t)> onBorn;
        /// With its wait status, before its parent can know.
        std::function<void(pid_t, int)> onEnded;
    };

    /// `become` runs in the first process. If it throws, so does this.
    explicit ProcessTree(const std::function<void()>& become);
    ProcessTree(const ProcessTree&) = delete;
    ~ProcessTree() { endAll(); }

    [[nodiscard]] pid_t root() const { return m_root; }
    [[nodiscard]] std::vector<pid_t> living() const { return {m_living.begin(), m_living.end()}; }
    [[nodiscard]] std::size_t memoryBytes() const;

    /// Deals with a process that waits for it, if there is one. Throws a Failure where that breaks a rule.
    bool attend(const Listener& listener);
    void endAll();

private:
    void admit(pid_t process, const Listener& listener);
    void judgeCall(pid_t process);

    pid_t m_root = 0;
    std::set<pid_t> m_living;
    std::set<pid_t> m_zombies; ///< They hold a place in the system's table until their parents ask after them.
    int m_folders = 0;
};

} // namespace pal::runner
