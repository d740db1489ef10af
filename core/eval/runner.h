#pragma once

#include "core/eval/plan.h"

namespace pal {

constexpr int maxJobs = 1024;

/// Requests under way at once, unless the user says otherwise.
int defaultJobs(const ModelChoice& model);

struct Progress {
    Run run;      ///< The one under way, with its score so far.
    int done = 0; ///< Rows, over all the runs being driven.
    int total = 0;
    std::optional<double> secondsLeft;
    QString status; ///< What the model is waiting for, if it has said.
};

struct Driving {
    int jobs = 0;           ///< 0 for each model's default.
    std::stop_token pause;  ///< Starts no further row, and lets those under way finish.
    std::stop_token cancel; ///< Drops the rows under way too. Either way the runs can be resumed.
    /// Called on this thread, at most ten times a second. The rows that it counts are in the store.
    std::function<void(const Progress&)> onProgress = [](const Progress&) {};
};

/// Solves and grades what is left of each run in turn, in a sandbox of its own, and gives the runs as they end up.
/// A halted run is not an error: see its state. It needs this thread's event loop, and never blocks it.
QCoro::Task<Result<QList<Run>>> driveRuns(RunStore store, QList<Claim> claims, Driving driving);

} // namespace pal
