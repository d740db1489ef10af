#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"
#include "core/store/database.h"

namespace pal {

/// Gathers a data set's rows in a temporary table, so that reading a slow source keeps no other writer waiting.
/// A connection has only one in its life.
class StagedRows {
public:
    /// In any order. False if that row's number is there already.
    bool add(Transaction& sql, const RunRow& row);

    [[nodiscard]] int size() const { return m_size; }
    /// The same for the same rows, on any machine.
    [[nodiscard]] QString digest() const { return m_digest.toHex(); }

    /// The id of the data set with these rows, which is added if it is new.
    qint64 store(Transaction& sql) const;

private:
    int m_size = 0;
    QByteArray m_digest = QByteArray(20, 0);
};

/// From those columns of `questions`.
RunRow rowFrom(const QVariant& number, const QVariant& question, const QVariant& label, const QVariant& inputs);

/// What the user has said of this question's label in any run.
LabelMark readMark(Transaction& sql, const RunRow& row);

/// The sentences that a run's questions start with, such as a task's prefix, judged by the first and last few. Empty
/// unless they would crowd the rest out of a table's cell.
QString sharedStartOf(Transaction& sql, RunId run);

QByteArray hashOf(const QStringList& texts);

} // namespace pal
