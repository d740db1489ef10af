#pragma once

#include "core/dataset/dataset.h"

namespace pal::test {

DatasetSource sourceOf(const QString& name, const QByteArray& content, const QString& mapping = {},
                       const QStringList& inputs = {});

/// The rows that come before any error.
QList<Row> rowsOf(const DatasetSource& source);
/// "QUESTION => LABEL" or the problem of each row, and then any error.
QStringList linesOf(const DatasetSource& source);
QString notesOf(const DatasetSource& source);

} // namespace pal::test
