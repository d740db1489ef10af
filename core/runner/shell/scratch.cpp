#include "core/runner/shell/scratch.h"

#include "core/runner/serving.h"
#include "core/worker/confine/kernel_call.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <fstream>
#include <memory>
#include <set>

namespace pal::runner {
namespace {

namespace fs = std::filesystem;
using worker::checked;

constexpr const char* parentFolder = "/tmp";
constexpr const char* prefix = "pal-shell-";
constexpr int folderOnly = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

/// By descriptors, since a script can make a path longer than the system takes.
template <typename Visit>
void forEachIn(int parent, const char* name, const Visit& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(openat(parent, name, folderOnly)), closedir);
    while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
        if (const std::string_view found = entry->d_name; found != "." && found != "..") {
            visit(dirfd(folder.get()), entry->d_name);
        }
    }
}

void count(const struct stat& file, DiskUse& use) {
    use.bytes += static_cast<std::uintmax_t>(file.st_blocks) * S_BLKSIZE;
    ++use.files;
}

void measure(int parent, const char* folder, DiskUse& use) {
    forEachIn(parent, folder, [&](int here, const char* name) {
        if (struct stat file{}; fstatat(here, name, &file, AT_SYMLINK_NOFOLLOW) == 0) {
            count(file, use);
            if (S_ISDIR(file.st_mode)) {
                measure(here, name, use);
            }
        }
    });
}

} // namespace

Scratch::Scratch() {
    std::string pattern = fs::path(parentFolder) / prefix += "XXXXXX";
    checked(mkdtemp(pattern.data()) == nullptr ? -1 : 0, "Cannot make a scratch folder in /tmp");
    m_root = pattern;
    m_lock = Descriptor(open(m_root.c_str(), folderOnly));
    flock(m_lock.get(), LOCK_EX);
    mkdir(work().c_str(), S_IRWXU);
    mkdir(tools().c_str(), S_IRWXU);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(m_root, ignored);
}

void Scratch::write(const fs::path& file, std::string_view content) const {
    std::ofstream out(m_root / file, std::ios::binary);
    checked(out << content << std::flush ? 0 : -1, "Cannot write in the scratch folder");
    fs::permissions(m_root / file, fs::perms::owner_read);
}

void Scratch::copy(const Attached& file) const {
    constexpr std::uintmax_t maxBytes = 1 << 30;
    try {
        if (fs::file_size(file.path) > maxBytes) {
            throw badAttachment(file.name, "a script can have files of up to 1 GB.");
        }
        const fs::path copied = work() / fs::path(file.name).filename();
        fs::copy_file(file.path, copied);
        fs::last_write_time(copied, fs::last_write_time(file.path));
        fs::permissions(copied, fs::perms::owner_read);
    } catch (const fs::filesystem_error& error) {
        throw badAttachment(file.name, error.code().message() + '.');
    }
}

DiskUse Scratch::use(const std::vector<pid_t>& processes) const {
    DiskUse use;
    measure(m_lock.get(), work().filename().c_str(), use);
    std::set<ino_t> nameless;
    for (const pid_t process : processes) {
        forEachIn(AT_FDCWD, ("/proc/" + std::to_string(process) + "/fd").c_str(), [&](int here, const char* name) {
            if (struct stat file{}; fstatat(here, name, &file, 0) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0 &&
                                    nameless.insert(file.st_ino).second) {
                count(file, use);
            }
        });
    }
    return use;
}

void removeAbandonedScratch() {
    // A folder that was only just made is not locked yet.
    constexpr time_t youthSeconds = 60;
    forEachIn(AT_FDCWD, parentFolder, [](int here, const char* name) {
        const Descriptor folder(std::string_view(name).starts_with(prefix) ? openat(here, name, folderOnly) : -1);
        struct stat status{};
        if (folder && fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
            time(nullptr) - status.st_mtime > youthSeconds && flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
            std::error_code ignored;
            fs::remove_all(fs::path(parentFolder) / name, ignored);
        }
    });
}

} // namespace pal::runner
