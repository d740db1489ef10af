#pragma once

#include "core/eval/run.h"

#include <QFile>

#include <memory>

namespace pal {

/// The kernel's lock on one byte of runs.lock, so that even a killed process leaves nothing stale behind.
class RunLock {
public:
    /// Refused while anyone else holds it, in this process or another. Take it inside a write transaction.
    static Result<std::shared_ptr<RunLock>> take(const QString& path, RunId run);
    static bool isTaken(const QString& path, RunId run);

    /// Whatever copies of the pointer remain.
    void release() { m_file.close(); }

private:
    QFile m_file;
};

} // namespace pal
