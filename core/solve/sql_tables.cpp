#include "core/solve/sql_tables.h"

#include "core/access/columns.h"
#include "core/runner/sql/csv_table.h"

#include <QFile>
#include <QFileInfo>

#include <stdexcept>

namespace pal {
namespace {

using namespace runner;

constexpr qsizetype maxLineCharacters = 4000;

QString csvLine(const std::string& name, const QString& path) {
    // One word far down makes a column of numbers text, so the loader and this must both see it.
    constexpr qint64 enoughBytes = 256 << 20;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return {};
    }
    try {
        const CsvText text(file.read(std::min(file.size(), enoughBytes)).toStdString(), file.size() > enoughBytes);
        return QString::fromStdString(tableDefinition(tableNameOf(name), text, columnTypesOf(text)));
    } catch (const std::runtime_error&) {
        // The first query reports what is wrong with it.
        return {};
    }
}

} // namespace

QStringList sqlTableLines(const Access& access) {
    QStringList lines;
    for (const auto& [name, path] : access.files.asKeyValueRange()) {
        if (isDatabase(path)) {
            for (const auto& [table, columns] : tablesOf(path)) {
                lines << QString::fromStdString(sqlName(table.toStdString())) + '(' + columns.join(", ") + ')';
            }
        } else if (isCsvName(name.toStdString()) || isCsvName(path.toStdString())) {
            lines << csvLine(name.toStdString(), path);
        }
    }
    lines.removeAll(QString());
    for (QString& line : lines) {
        line = "- " + line.left(maxLineCharacters).replace('\n', ' ');
    }
    return lines;
}

} // namespace pal
