#include "core/sandbox/launch.h"

#include "core/protocol/control.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace pal {
namespace {

constexpr const char* workerName = "pal-worker";
constexpr const char* earlyWorkerVariable = "PALWB_EARLY_WORKER";

struct EarlyLaunch {
    std::string program;
    Launch launch;
    std::atomic_flag taken;
};

constinit EarlyLaunch* early = nullptr;

void appendEach(std::vector<std::string>& words, std::string_view prefix, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
        words.push_back(std::string(prefix) + value);
    }
}

std::vector<char*> nullTerminated(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

/// Returns an errno.
int spawnBare(pid_t& pid, const std::string& program, const Policy& policy, int control) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, control, protocol::controlDescriptor);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&files, protocol::controlDescriptor + 1);
    posix_spawn_file_actions_addchdir_np(&files, policy.folder.empty() ? "/" : policy.folder.c_str());

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signalSet;
    sigemptyset(&signalSet);
    posix_spawnattr_setsigmask(&attributes, &signalSet);
    sigfillset(&signalSet);
    posix_spawnattr_setsigdefault(&attributes, &signalSet);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    std::vector<std::string> words{program};
    appendEach(words, "", policy.libraries);
    appendEach(words, "", policy.attached);
    appendEach(words, Policy::readOption, policy.readable);
    if (!policy.packages.empty()) {
        appendEach(words, Policy::packagesOption, {policy.packages});
    }
    std::vector<std::string> variables;
    appendEach(variables, Policy::variablePrefix, policy.variables);
    const int error = posix_spawn(&pid, program.c_str(), &files, &attributes, nullTerminated(words).data(),
                                  nullTerminated(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

} // namespace

Launch launchWorker(const std::string& program, const Policy& policy) {
    if (early != nullptr && program == early->program && policy == Policy() && !early->taken.test_and_set()) {
        return std::move(early->launch);
    }
    auto [ours, theirs] = socketPair(SOCK_SEQPACKET);
    if (!theirs) {
        return {.error = errno};
    }
    Launch launch{.control = std::move(ours)};
    launch.error = spawnBare(launch.pid, program, policy, theirs.get());
    return launch;
}

void launchWorkerEarly() {
    // The socket would take the place of a closed one, and be read as input or written as output.
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(standard, F_GETFD) < 0) {
            return;
        }
    }
    // Never closed, since it must outlast this program.
    static const auto* const launch = new Launch(launchWorker(siblingProgram(workerName), {}));
    if (launch->error == 0 && fcntl(launch->control.get(), F_SETFD, 0) == 0) {
        setenv(earlyWorkerVariable, (std::to_string(launch->pid) + ' ' + std::to_string(launch->control.get())).c_str(),
               1);
    }
}

void adoptEarlyWorker() {
    const char* handed = std::getenv(earlyWorkerVariable);
    pid_t pid = 0;
    int control = -1;
    siginfo_t ended{};
    if (handed != nullptr && std::sscanf(handed, "%d %d", &pid, &control) == 2 &&
        waitid(P_PID, static_cast<id_t>(pid), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        fcntl(control, F_SETFD, FD_CLOEXEC) == 0) {
        early = new EarlyLaunch{siblingProgram(workerName), {pid, Descriptor(control)}};
    }
    unsetenv(earlyWorkerVariable);
}

std::string siblingProgram(const char* name) {
    std::array<char, PATH_MAX> self{};
    const std::string_view path(self.data(),
                                std::max<ssize_t>(0, readlink("/proc/self/exe", self.data(), self.size())));
    return std::string(path.substr(0, path.rfind('/') + 1)) + name;
}

std::pair<Descriptor, Descriptor> socketPair(int type) {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

} // namespace pal
