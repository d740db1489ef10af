#pragma once

#include "core/base/result.h"

#include <QStringList>

// What an attached file holds, from no more than its start. Each gives nothing for a file that it cannot read.
namespace pal {

/// Whether it is an SQLite file.
bool isDatabase(const QString& path);
/// Fails for a database whose latest changes programs would not see.
Result<> checkDatabaseIsWhole(const QString& path);

struct Table {
    QString name;
    QStringList columns; ///< Such as "price REAL".
};
QList<Table> tablesOf(const QString& database);
QString sqliteVersion();

struct Heading {
    QStringList columns;
    char delimiter = ',';
};
/// The first row of a CSV file.
Heading headingOf(const QString& path);

} // namespace pal
