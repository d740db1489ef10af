#pragma once

#include "core/dataset/dataset.h"
#include "core/eval/run_store.h"
#include "core/eval/watch.h"

namespace pal {

class RunLock;

/// Takes a row, or ends the reading with an error.
using RowSink = std::function<Result<>(const RunRow&)>;
/// Hands each row to the sink in order, so that they need never all be in memory. It is called on another thread.
using RowSource = std::function<Result<>(const RowSink&)>;

/// Rows that are in memory already.
RowSource rowsOf(QList<RunRow> rows);

struct FileRows {
    DatasetSource source;
    int limit = 0;            ///< The first so many rows; 0 for all.
    bool skipBadRows = false; ///< Otherwise they are an error, which names them.
    /// Hears, on the reading thread, what was assumed and which rows were bad.
    std::function<void(const DatasetSummary&)> onRead = [](const DatasetSummary&) {};
};
RowSource rowsOfFile(FileRows file, std::stop_token stop = {});

struct Plan {
    QString datasetName;
    RowSource rows;
    QList<RunSettings> runs; ///< One for each template with each model.
    bool fresh = false;      ///< Starts anew even where an unfinished run has the same rows and settings.
};

/// The sole right to drive a run, among all processes. It ends with the driving, its last copy, or the process.
struct Claim {
    RunId run = 0;
    bool resumed = false;
    std::shared_ptr<RunLock> lock;
    std::shared_ptr<Model> model;
};

/// Checks the templates, the models and the rows, and stores the runs, for driveRuns(). It asks no model.
QCoro::Task<Result<QList<Claim>>> startRuns(RunStore store, Plan plan, Watch watch = {});

/// For going on with a run's pending rows, and those that met a fault.
QCoro::Task<Result<Claim>> resumeRun(RunStore store, RunId id);

enum class Repeat : std::uint8_t { AllRows, Failures };

/// A new run over a stored run's rows, with these settings. Where they are unchanged, failures are asked afresh.
QCoro::Task<Result<Claim>> repeatRun(RunStore store, RunId id, RunSettings settings, Repeat which);

} // namespace pal
