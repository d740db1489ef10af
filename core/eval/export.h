#pragma once

#include "core/eval/run_store.h"
#include "core/eval/watch.h"

#include <QJsonObject>

namespace pal {

enum class ExportFormat : std::uint8_t { JsonLines, Csv, JUnit, Html };

/// In the order of ExportFormat: "jsonl", "csv", "xml" and "html".
QStringList exportSuffixes();
/// By the file's suffix. JSON Lines for any other.
ExportFormat exportFormatOf(const QString& path);

/// Writes the runs' rows in the data set's order, one run after another. The file is replaced only once it is whole.
QCoro::Task<Result<>> exportRuns(const RunStore& store, QList<RunId> ids, ExportFormat format, QString path,
                                 Watch watch = {});

/// One row's line of JSON, with any further members.
QCoro::Task<Result<QByteArray>> exportRow(const RunStore& store, RunId id, int number, const QJsonObject& more);

} // namespace pal
