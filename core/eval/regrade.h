#pragma once

#include "core/eval/run_store.h"
#include "core/eval/watch.h"

namespace pal {

class Database;

/// Marks the label of this row's question, and grades that question again in every run. An empty mark takes it back.
QCoro::Task<Result<>> markLabel(const RunStore& store, RunId id, int number, LabelMark mark);
/// The same, for work that has a connection of its own.
Result<> writeMark(Database& database, const QString& locks, RunId id, int number, const LabelMark& mark);

/// Grades the stored answers again, with no model. A check replaces the run's own; an empty one goes back to labels.
QCoro::Task<Result<>> regradeRun(const RunStore& store, RunId id, std::optional<QString> check = {}, Watch watch = {});

/// For a run that was going while labels were marked, since that time in ms after the epoch.
QCoro::Task<Result<>> regradeMarkedSince(const RunStore& store, RunId id, qint64 since);

} // namespace pal
