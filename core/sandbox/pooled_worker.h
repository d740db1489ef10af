#pragma once

#include "core/access/fetch_service.h"
#include "core/access/working_folder.h"
#include "core/sandbox/policy.h"
#include "core/sandbox/sandbox.h"
#include "core/sandbox/worker_process.h"

namespace pal {

/// Its folder is filled anew for each program, so files with other contents need no other parent.
struct Sandbox::Worker {
    Worker(const QString& program, Policy wanted, QString wantedBasis, bool hasFiles)
        : policy(std::move(wanted)), basis(std::move(wantedBasis)),
          folder(hasFiles ? std::make_unique<WorkingFolder>() : nullptr),
          process(program, folder ? workingIn(policy, folder->path()) : policy) {}

    Policy policy;
    QString basis;
    std::unique_ptr<WorkingFolder> folder;
    WorkerProcess process;
    std::optional<FetchService> fetching; ///< For as long as the child that it serves.
};

} // namespace pal
