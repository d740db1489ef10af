#include "core/worker/confine/syscall_filter.h"

#include "core/protocol/descriptor.h"
#include "core/worker/confine/kernel_call.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <array>
#include <csignal>
#include <memory>

namespace pal::worker {
namespace {

// clang-format off
constexpr std::array harmless{
    // Memory
    SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
    // Descriptors that are already open
    SCMP_SYS(read), SCMP_SYS(readv), SCMP_SYS(pread64), SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(lseek),
    SCMP_SYS(close), SCMP_SYS(getdents64), SCMP_SYS(poll), SCMP_SYS(ppoll),
    // Looking for modules
    SCMP_SYS(stat), SCMP_SYS(lstat), SCMP_SYS(fstat), SCMP_SYS(newfstatat), SCMP_SYS(statx), SCMP_SYS(access),
    SCMP_SYS(faccessat), SCMP_SYS(faccessat2), SCMP_SYS(readlink), SCMP_SYS(readlinkat), SCMP_SYS(getcwd),
    // Time and chance
    SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday), SCMP_SYS(time), SCMP_SYS(times),
    SCMP_SYS(nanosleep), SCMP_SYS(clock_nanosleep), SCMP_SYS(getrusage), SCMP_SYS(getrandom),
    // The process itself
    SCMP_SYS(getpid), SCMP_SYS(getppid), SCMP_SYS(gettid), SCMP_SYS(getuid), SCMP_SYS(geteuid), SCMP_SYS(getgid),
    SCMP_SYS(getegid), SCMP_SYS(uname), SCMP_SYS(sysinfo), SCMP_SYS(sched_getaffinity), SCMP_SYS(sched_yield),
    SCMP_SYS(futex), SCMP_SYS(set_robust_list), SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask),
    SCMP_SYS(rt_sigreturn), SCMP_SYS(sigaltstack), SCMP_SYS(restart_syscall), SCMP_SYS(exit), SCMP_SYS(exit_group),
};
constexpr std::array forShells{
    // Programs
    SCMP_SYS(execve), SCMP_SYS(vfork), SCMP_SYS(wait4), SCMP_SYS(waitid), SCMP_SYS(arch_prctl), SCMP_SYS(rseq),
    SCMP_SYS(set_tid_address), SCMP_SYS(getpgrp), SCMP_SYS(getpgid), SCMP_SYS(setpgid), SCMP_SYS(getgroups),
    // Pipes
    SCMP_SYS(pipe), SCMP_SYS(pipe2), SCMP_SYS(dup), SCMP_SYS(dup2), SCMP_SYS(dup3), SCMP_SYS(splice), SCMP_SYS(select),
    SCMP_SYS(pselect6),
    // Waiting
    SCMP_SYS(rt_sigsuspend), SCMP_SYS(alarm), SCMP_SYS(setitimer), SCMP_SYS(timer_create), SCMP_SYS(timer_settime),
    SCMP_SYS(timer_delete),
    // Files
    SCMP_SYS(chdir), SCMP_SYS(fchdir), SCMP_SYS(fadvise64), SCMP_SYS(statfs), SCMP_SYS(fstatfs), SCMP_SYS(ftruncate),
    SCMP_SYS(copy_file_range), SCMP_SYS(unlink), SCMP_SYS(unlinkat), SCMP_SYS(rmdir), SCMP_SYS(rename),
    SCMP_SYS(renameat), SCMP_SYS(renameat2),
};
/// Landlock does not cover these. They do nothing and say that they did, so that `sed -i` and `touch` still work.
constexpr std::array pretended{
    SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat), SCMP_SYS(fchown), SCMP_SYS(fchownat), SCMP_SYS(utimensat),
};
constexpr std::array extendedAttributes{
    SCMP_SYS(getxattr), SCMP_SYS(lgetxattr), SCMP_SYS(fgetxattr), SCMP_SYS(listxattr),
    SCMP_SYS(llistxattr), SCMP_SYS(flistxattr), SCMP_SYS(setxattr), SCMP_SYS(fsetxattr),
};
// clang-format on
constexpr std::uint64_t forkFlags = CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD;
constexpr std::array parentOnly{SCMP_SYS(kill), SCMP_SYS(wait4), SCMP_SYS(recvmsg), SCMP_SYS(prctl)};

class Filter {
public:
    explicit Filter(std::uint32_t otherwise) : m_context(seccomp_init(otherwise), seccomp_release) {
        verify(m_context ? 0 : -ENOSYS);
        verify(seccomp_attr_set(get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    }

    void add(std::uint32_t action, int call) { verify(seccomp_rule_add(get(), action, call, 0)); }

    /// For the call where the masked bits of one argument have this value.
    void addIf(std::uint32_t action, int call, unsigned argument, std::uint64_t value,
               std::uint64_t mask = UINT32_MAX) {
        const scmp_arg_cmp test{argument, SCMP_CMP_MASKED_EQ, mask, value};
        verify(seccomp_rule_add_array(get(), action, call, 1, &test));
    }

    void allowIf(int call, unsigned argument, std::uint64_t value, std::uint64_t mask = UINT32_MAX) {
        addIf(SCMP_ACT_ALLOW, call, argument, value, mask);
    }

    std::string compile() {
        const Descriptor file(checked(memfd_create("filter", 0), "memfd_create"));
        verify(seccomp_export_bpf(get(), file.get()));
        std::string compiled(static_cast<std::size_t>(lseek(file.get(), 0, SEEK_CUR)), '\0');
        checked(pread(file.get(), compiled.data(), compiled.size(), 0), "seccomp");
        return compiled;
    }

private:
    [[nodiscard]] scmp_filter_ctx get() const { return m_context.get(); }

    static void verify(int result) {
        if (result < 0) {
            throw std::system_error(-result, std::generic_category(), "seccomp");
        }
    }

    std::unique_ptr<void, decltype(&seccomp_release)> m_context;
};

} // namespace

void installParentFilter() {
    Filter filter(SCMP_ACT_ERRNO(EPERM));
    for (const int call : harmless) {
        filter.add(SCMP_ACT_ALLOW, call);
    }
    for (const int call : parentOnly) {
        filter.add(SCMP_ACT_ALLOW, call);
    }
    // Only to read: early versions of Landlock would let O_TRUNC empty a readable file.
    filter.allowIf(SCMP_SYS(openat), 2, O_RDONLY, O_ACCMODE | O_CREAT | O_TRUNC | O_PATH);
    // Not F_SETOWN, which signals other processes, nor locks and leases, which stall them.
    for (const unsigned command : {F_GETFD, F_SETFD, F_GETFL}) {
        filter.allowIf(SCMP_SYS(fcntl), 1, command);
    }
    // SQLite reads nothing until it has its lock, so it is told that it has. None is taken.
    filter.addIf(SCMP_ACT_ERRNO(0), SCMP_SYS(fcntl), 1, F_SETLK);
    for (const unsigned request : {FIOCLEX, TCGETS}) {
        filter.allowIf(SCMP_SYS(ioctl), 1, request);
    }
    for (const unsigned advice : {MADV_DONTNEED, MADV_FREE, MADV_HUGEPAGE, MADV_POPULATE_WRITE}) {
        filter.allowIf(SCMP_SYS(madvise), 2, advice);
    }
    // Its own limits only. Without capabilities they can only fall.
    filter.allowIf(SCMP_SYS(prlimit64), 0, 0);
    // Exactly fork(): no threads and no namespaces.
    filter.allowIf(SCMP_SYS(clone), 0, forkFlags, UINT64_MAX);
    installFilter(filter.compile());
}

std::string compileChildFilter() {
    Filter filter(SCMP_ACT_ALLOW);
    for (const int call : parentOnly) {
        filter.add(SCMP_ACT_ERRNO(EPERM), call);
    }
    filter.add(SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone));
    return filter.compile();
}

std::string compileShellFilter() {
    Filter filter(SCMP_ACT_ERRNO(EPERM));
    const auto addAll = [&](std::uint32_t action, const auto& calls) {
        for (const int call : calls) {
            filter.add(action, call);
        }
    };
    addAll(SCMP_ACT_ALLOW, harmless);
    addAll(SCMP_ACT_ALLOW, forShells);
    addAll(SCMP_ACT_ERRNO(0), pretended);
    // Libraries do without these if they are told that the system lacks them.
    addAll(SCMP_ACT_ERRNO(ENOTSUP), extendedAttributes);
    filter.add(SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3));
    // O_TRUNC only with leave to write: early versions of Landlock would let it empty a readable file.
    filter.allowIf(SCMP_SYS(openat), 2, O_RDONLY, O_ACCMODE | O_TRUNC);
    for (const unsigned mode : {O_WRONLY, O_RDWR}) {
        filter.allowIf(SCMP_SYS(openat), 2, mode, O_ACCMODE);
    }
    for (const unsigned command : {F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC}) {
        filter.allowIf(SCMP_SYS(fcntl), 1, command);
    }
    filter.allowIf(SCMP_SYS(ioctl), 1, TCGETS);
    // Limits can only be read.
    filter.allowIf(SCMP_SYS(prlimit64), 2, 0, UINT64_MAX);
    // Exactly fork() and posix_spawn(): no threads, no namespaces, and no child that the tracer is not told of.
    for (const std::uint64_t flags : {forkFlags, std::uint64_t{CLONE_VM | CLONE_VFORK | SIGCHLD}}) {
        filter.allowIf(SCMP_SYS(clone), 0, flags, UINT64_MAX);
    }
    addAll(SCMP_ACT_TRACE(static_cast<unsigned>(WatchedCall::Signal)), std::array{SCMP_SYS(kill), SCMP_SYS(tgkill)});
    // No folder that its owner cannot look into, measure and remove.
    constexpr auto makeFolder = SCMP_ACT_TRACE(static_cast<unsigned>(WatchedCall::MakeFolder));
    filter.addIf(makeFolder, SCMP_SYS(mkdir), 1, S_IRWXU, S_IRWXU);
    filter.addIf(makeFolder, SCMP_SYS(mkdirat), 2, S_IRWXU, S_IRWXU);
    filter.allowIf(SCMP_SYS(umask), 0, 0, S_IRWXU);
    return filter.compile();
}

void installFilter(const std::string& compiled) {
    const sock_fprog program{static_cast<unsigned short>(compiled.size() / sizeof(sock_filter)),
                             reinterpret_cast<sock_filter*>(const_cast<char*>(compiled.data()))};
    checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0), "seccomp is not available");
}

} // namespace pal::worker
