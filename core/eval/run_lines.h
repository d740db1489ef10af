#pragma once

#include "core/eval/result_table.h"

#include <QJsonObject>

// A run as JSON Lines: a solution a line, with its row and its grade. The first line also has the run's `settings`.
namespace pal {

/// Gives each line, without its line break, until `visit` returns false.
void forEachLine(Transaction& sql, const Run& run, const std::function<bool(const QByteArray&)>& visit);
/// One row's line.
QByteArray lineOf(const Run& run, const StoredRow& stored, QJsonObject more = {});

/// What a first line says of its run.
struct LineSettings {
    Run run;
    int rows = 0;   ///< Of the whole run, over all its shards.
    QString digest; ///< Of the data set.
};

struct RunLine {
    RunRow row;
    LabelMark mark;
    QByteArray solution; ///< As it is stored. Empty if the row was pending.
    std::optional<LineSettings> settings;
};

Result<RunLine> readLine(const QByteArray& line);

} // namespace pal
