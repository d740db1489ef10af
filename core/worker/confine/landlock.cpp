#include "core/worker/confine/landlock.h"

#include "core/protocol/descriptor.h"
#include "core/worker/confine/kernel_call.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cstdint>

namespace pal::worker {
namespace {

void allow(const Descriptor& rules, const std::vector<std::string>& paths, std::uint64_t rights,
           std::uint64_t folderRights) {
    for (const std::string& path : paths) {
        const Descriptor place(open(path.c_str(), O_PATH));
        struct stat status{};
        if (place && fstat(place.get(), &status) == 0) {
            const landlock_path_beneath_attr rule{rights | (S_ISDIR(status.st_mode) ? folderRights : 0), place.get()};
            checked(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), "Landlock");
        }
    }
}

} // namespace

int restrictFilesTo(const Places& places) {
    const auto version = static_cast<int>(
        checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
                "Landlock is not available (it needs Linux 5.13 or later, with `landlock` in the kernel's lsm= list)"));

    // The rights of the first version are enough: the system call filter refuses all that later ones add.
    landlock_ruleset_attr handled{};
    handled.handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
    const Descriptor rules(
        static_cast<int>(checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock")));

    constexpr std::uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE;
    constexpr std::uint64_t listing = LANDLOCK_ACCESS_FS_READ_DIR;
    allow(rules, places.readable, reading, listing);
    allow(rules, places.runnable, reading | LANDLOCK_ACCESS_FS_EXECUTE, listing);
    allow(rules, places.writable, reading | LANDLOCK_ACCESS_FS_WRITE_FILE,
          listing | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
              LANDLOCK_ACCESS_FS_REMOVE_DIR);
    checked(syscall(SYS_landlock_restrict_self, rules.get(), 0), "Landlock");
    return version;
}

} // namespace pal::worker
