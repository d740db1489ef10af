#include "core/eval/run_lock.h"

#include <fcntl.h>

#include <cerrno>

namespace pal {
namespace {

struct flock byteOf(RunId run) {
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = run, .l_len = 1};
}

} // namespace

Result<std::shared_ptr<RunLock>> RunLock::take(const QString& path, RunId run) {
    auto lock = std::make_shared<RunLock>();
    lock->m_file.setFileName(path);
    const struct flock byte = byteOf(run);
    if (lock->m_file.open(QIODevice::ReadWrite) && fcntl(lock->m_file.handle(), F_OFD_SETLK, &byte) == 0) {
        return lock;
    }
    const int cause = errno;
    return failure(cause == EAGAIN ? QObject::tr("Run %1 is running. Stop it first, or wait for it.").arg(run)
                                   : QObject::tr("Cannot lock %1: %2.").arg(path, qt_error_string(cause)));
}

bool RunLock::isTaken(const QString& path, RunId run) {
    QFile file(path);
    struct flock byte = byteOf(run);
    return file.open(QIODevice::ReadOnly) && fcntl(file.handle(), F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK;
}

} // namespace pal
