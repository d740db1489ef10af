#include "core/runner/shell/process_tree.h"

#include "core/runner/serving.h"
#include "core/worker/confine/kernel_call.h"
#include "core/worker/confine/syscall_filter.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <sstream>
#include <tuple>

namespace pal::runner {
namespace {

using worker::checked;

/// A child that has ended keeps its number for as long as its parent is stopped, so no other process can have it.
bool isChildOf(pid_t child, pid_t parent) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(child) + "/stat"), status, '\0');
    char state = 0;
    pid_t found = 0;
    std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> found;
    return found == parent;
}

} // namespace

Pipe::Pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
    out = Descriptor(ends[0]);
    in = Descriptor(ends[1]);
}

ProcessTree::ProcessTree(const std::function<void()>& become) {
    // Orphans come here, to be cleared away.
    checked(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "prctl");
    Pipe leave;
    Pipe complaint;
    m_root = checked(fork(), "fork");
    std::array<char, 512> text{};
    if (m_root == 0) {
        try {
            leave.in = Descriptor();
            if (read(leave.out.get(), text.data(), 1) == 1) {
                become();
            }
        } catch (const std::exception& error) {
            std::ignore = write(complaint.in.get(), error.what(), std::strlen(error.what()));
        }
        _exit(1);
    }
    m_living.insert(m_root);
    complaint.in = Descriptor();
    try {
        constexpr long options =
            PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACESECCOMP;
        checked(ptrace(PTRACE_SEIZE, m_root, nullptr, options),
                "A script's processes cannot be followed with ptrace (kernel.yama.ptrace_scope must be 0 or 1)");
        checked(write(leave.in.get(), "!", 1), "pipe");
        if (read(complaint.out.get(), text.data(), text.size() - 1) > 0) {
            throw std::runtime_error(text.data());
        }
    } catch (...) {
        endAll();
        throw;
    }
}

std::size_t ProcessTree::memoryBytes() const {
    std::size_t pages = 0;
    for (const pid_t process : m_living) {
        std::size_t mapped = 0;
        std::size_t resident = 0;
        std::size_t shared = 0;
        std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident >> shared;
        pages += resident - std::min(resident, shared);
    }
    return pages * static_cast<std::size_t>(getpagesize());
}

bool ProcessTree::attend(const Listener& listener) {
    int status = 0;
    const pid_t process = waitpid(-1, &status, __WALL | WNOHANG);
    if (process <= 0) {
        return false;
    }
    if (!WIFSTOPPED(status)) {
        if (m_living.erase(process) != 0) {
            m_zombies.insert(process);
            listener.onEnded(process, status);
        }
        return true;
    }
    // A new process and its parent both stop, and either may be heard of first.
    admit(process, listener);
    const int event = status >> 16;
    if (unsigned long child = 0; event == PTRACE_EVENT_SECCOMP) {
        judgeCall(process);
    } else if (siginfo_t ignored{};
               event != 0 && event != PTRACE_EVENT_STOP && ptrace(PTRACE_GETEVENTMSG, process, nullptr, &child) == 0 &&
               waitid(P_PID, static_cast<id_t>(child), &ignored, __WALL | WEXITED | WNOHANG | WNOWAIT) == 0) {
        admit(static_cast<pid_t>(child), listener);
    }
    ptrace(PTRACE_CONT, process, nullptr, static_cast<long>(event == 0 ? WSTOPSIG(status) : 0));
    return true;
}

void ProcessTree::admit(pid_t process, const Listener& listener) {
    if (!m_living.insert(process).second) {
        return;
    }
    std::erase_if(m_zombies, [](pid_t ended) { return kill(ended, 0) != 0; });
    if (m_living.size() + m_zombies.size() > maxProcesses) {
        throw Failure{
            Outcome::Denied,
            {"ProcessLimit", "A script may have at most " + std::to_string(maxProcesses) + " processes at once."}};
    }
    listener.onBorn(process);
}

void ProcessTree::judgeCall(pid_t process) {
    __ptrace_syscall_info call{};
    if (ptrace(PTRACE_GET_SYSCALL_INFO, process, sizeof call, &call) <= 0) {
        kill(process, SIGKILL);
    } else if (static_cast<worker::WatchedCall>(call.seccomp.ret_data) == worker::WatchedCall::MakeFolder) {
        if (++m_folders > maxFolders) {
            throw Failure{Outcome::Memory,
                          {"DiskLimit", "A script may make at most " + std::to_string(maxFolders) + " folders."}};
        }
    } else if (const auto target = static_cast<pid_t>(call.seccomp.args[0]);
               // 0 is the caller's own group, and a negative number the group that this process leads.
               target != 0 &&
               std::ranges::none_of(m_living, [&](pid_t own) { return target == own || target == -own; }) &&
               !isChildOf(target, process)) {
        throw Failure{Outcome::Denied, {"SignalRefused", "A script may signal only its own running processes."}};
    }
}

void ProcessTree::endAll() {
    for (const pid_t process : std::exchange(m_living, {})) {
        kill(process, SIGKILL);
    }
    int status = 0;
    for (pid_t process = 0; (process = waitpid(-1, &status, __WALL)) > 0;) {
        if (WIFSTOPPED(status)) {
            kill(process, SIGKILL);
        }
    }
}

} // namespace pal::runner
