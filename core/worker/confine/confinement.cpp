#include "core/worker/confine/confinement.h"

#include "core/protocol/board.h"
#include "core/worker/confine/kernel_call.h"
#include "core/worker/confine/syscall_filter.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>

namespace pal::worker {
namespace {

void lowerLimit(int resource, rlim_t value) {
    rlimit limit{};
    checked(getrlimit(resource, &limit), "getrlimit");
    limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
    checked(setrlimit(resource, &limit), "setrlimit");
}

void dropCapabilities() {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(syscall(SYS_capset, &header, none.data()), "capset");
}

/// The host keeps the clock. This holds even while the host is suspended.
void limitProcessorTime(const Limits& limits) {
    lowerLimit(RLIMIT_CPU, static_cast<rlim_t>(std::ceil(limits.seconds * (1 + protocol::recordingShare))) + 1);
}

/// The kernel runs it to start any other program.
std::string dynamicLoader() {
    Dl_info loader{};
    return dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &loader) != 0 ? loader.dli_fname : "";
}

} // namespace

Confinement::Confinement(const std::vector<std::string>& readable)
    : m_childFilter(compileChildFilter()), m_memoryFile(checked(open("/proc/self/statm", O_RDONLY), "/proc")),
      m_parent(getpid()) {
    constexpr rlim_t openFiles = 64;
    lowerLimit(RLIMIT_CORE, 0);
    lowerLimit(RLIMIT_NOFILE, openFiles);
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
    const int landlockVersion = restrictFilesTo({readable});
    dropCapabilities();
    // A crash handler would otherwise be piped the core, whatever its limit.
    checked(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "prctl");
    installParentFilter();
    m_description = "seccomp allow-list, Landlock ABI " + std::to_string(landlockVersion) + ", no capabilities";
}

void Confinement::measureParent() {
    std::array<char, 32> pages{};
    checked(pread(m_memoryFile, pages.data(), pages.size() - 1, 0), "/proc");
    m_parentBytes = std::stoul(pages.data()) * static_cast<std::size_t>(getpagesize());
}

void Confinement::enterChild() const {
    checked(prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0), "prctl");
    if (getppid() != m_parent) {
        _exit(1);
    }
    close(m_memoryFile);
    installFilter(m_childFilter);
}

void Confinement::applyLimits(const Limits& limits, std::size_t reservedBytes) const {
    lowerLimit(RLIMIT_AS, m_parentBytes + reservedBytes + (static_cast<rlim_t>(limits.memoryMb) << 20));
    limitProcessorTime(limits);
}

std::vector<std::string> systemLibraries() {
    return {"/usr/lib",         "/usr/lib64",     "/lib",        "/lib64", "/usr/share/zoneinfo",
            "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"};
}

void confineShell(Places places, const Limits& limits, std::size_t maxFileBytes) {
    constexpr rlim_t openFiles = 256;
    constexpr rlim_t libraryMb = 32;
    // Its own session, so that no process group that it can join or signal holds another's process.
    checked(setsid(), "setsid");
    umask(S_IRWXG | S_IRWXO);
    // The one limit that also keeps a core from a crash handler.
    lowerLimit(RLIMIT_CORE, 1);
    lowerLimit(RLIMIT_NOFILE, openFiles);
    lowerLimit(RLIMIT_FSIZE, maxFileBytes);
    limitProcessorTime(limits);
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
    std::ranges::copy(systemLibraries(), std::back_inserter(places.readable));
    places.readable.emplace_back("/dev/zero");
    places.runnable.push_back(dynamicLoader());
    places.writable.emplace_back("/dev/null");
    restrictFilesTo(places);
    dropCapabilities();
    const std::string filter = compileShellFilter();
    // Last, since this process may hold more than that until it becomes the shell.
    lowerLimit(RLIMIT_AS, (libraryMb + static_cast<rlim_t>(limits.memoryMb)) << 20);
    installFilter(filter);
}

} // namespace pal::worker
