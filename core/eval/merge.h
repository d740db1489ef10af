#pragma once

#include "core/eval/plan.h"

#include <variant>

namespace pal {

/// A stored run, or the path of its JSON Lines export.
using RunPart = std::variant<RunId, QString>;

struct Merged {
    RunId run = 0;
    QString note; ///< Says how many labels the parts have marked here. Empty if none.
};

/// Makes one run of all the shards of a run, or of one whole run's export, and grades it. The parts' label marks are
/// taken over, but for questions that have been marked here.
/// Parts that overlap, are missing or belong to different runs are refused.
QCoro::Task<Result<Merged>> mergeRuns(const RunStore& store, QList<RunPart> parts, Watch watch = {});

/// Whether the file is a run's export, for mergeRuns(), rather than bare replies. It reads only the first line.
bool isRunExport(const QString& path);

/// Runs and grades replies recorded elsewhere: JSON Lines of `question`, `reply` and, optionally, a label.
/// The template says how they are read and run. The settings' model is replaced by the recording.
Plan planImport(const QString& path, RunSettings settings);

} // namespace pal
