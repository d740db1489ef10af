#include "tests/dataset/reading.h"

#include "tests/support/suite.h"

namespace pal::test {

DatasetSource sourceOf(const QString& name, const QByteArray& content, const QString& mapping,
                       const QStringList& inputs) {
    return {scratchFile(name, content), mappingFromText(mapping).value(), inputs};
}

QList<Row> rowsOf(const DatasetSource& source) {
    QList<Row> rows;
    readDataset(source, [&](const Row& row) {
        rows += row;
        return true;
    });
    return rows;
}

QStringList linesOf(const DatasetSource& source) {
    QStringList lines;
    for (const Row& row : rowsOf(source)) {
        lines += row.problem.isEmpty() ? row.question() + (row.label ? " => " + row.label->values.join('|') : "")
                                       : row.problem;
    }
    if (const auto summary = readDataset(source); !summary) {
        lines += summary.error().message;
    }
    return lines;
}

QString notesOf(const DatasetSource& source) {
    return previewDataset(source).value().layout.notes.join(' ');
}

} // namespace pal::test
