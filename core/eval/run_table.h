#pragma once

#include "core/eval/run.h"
#include "core/store/database.h"

// Reading and writing runs, apart from their rows. `locks` is the path of runs.lock.
namespace pal {

QList<Run> readRuns(Transaction& sql, const QString& locks);
/// The transaction fails if there is no such run.
Run readRun(Transaction& sql, const QString& locks, RunId id);

/// Stores what the run is made of, with no rows yet.
RunId addRun(Transaction& sql, const Run& run, const QString& fingerprint = {});
/// Gives it, as pending, those of its data set's rows that meet an SQL condition on their `number`. Returns how many.
int addRows(Transaction& sql, RunId id, const QString& condition = "1", const QVariantList& values = {});
/// With its data set, unless another run has that too.
void deleteRun(Transaction& sql, RunId id);

} // namespace pal
