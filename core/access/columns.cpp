#include "core/access/columns.h"

#include <QFile>
#include <QFileInfo>
#include <QObject>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QStringDecoder>
#include <QUrl>
#include <QUuid>
#include <QVariant>
#include <csv.h>

namespace pal {
namespace {

QByteArray startOf(const QString& path, qint64 bytes) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(bytes) : QByteArray();
}

/// Each row has two columns.
QList<std::pair<QString, QString>> query(const QString& uri, const QString& sql) {
    const QString connection = QUuid::createUuid().toString();
    QList<std::pair<QString, QString>> rows;
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", connection);
        database.setConnectOptions("QSQLITE_OPEN_READONLY;QSQLITE_OPEN_URI");
        database.setDatabaseName(uri);
        if (database.open()) {
            for (QSqlQuery found(sql, database); found.next();) {
                rows.emplace_back(found.value(0).toString(), found.value(1).toString());
            }
        }
    }
    QSqlDatabase::removeDatabase(connection);
    return rows;
}

QStringList firstRow(const QByteArray& text, char delimiter) {
    struct Row {
        QStringList cells;
        bool ended = false;
    } row;
    const auto addCell = [](void* cell, std::size_t size, void* to) {
        if (auto* found = static_cast<Row*>(to); !found->ended) {
            found->cells << QString::fromUtf8(static_cast<const char*>(cell), static_cast<qsizetype>(size));
        }
    };
    const auto end = [](int, void* to) { static_cast<Row*>(to)->ended = true; };
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_set_delim(&parser, delimiter);
    // Programs see the spaces around a name, so the model must too.
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    csv_parse(&parser, text.constData(), static_cast<std::size_t>(text.size()), addCell, end, &row);
    csv_fini(&parser, addCell, end, &row);
    csv_free(&parser);
    return row.cells;
}

} // namespace

bool isDatabase(const QString& path) {
    constexpr QByteArrayView mark("SQLite format 3");
    return startOf(path, mark.size()) == mark;
}

QList<Table> tablesOf(const QString& database) {
    // As programs open it: with no locks, and no files made beside it.
    const QString uri = QUrl::fromLocalFile(database).toString(QUrl::FullyEncoded) + "?immutable=1";
    QList<Table> tables;
    for (const auto& [table, column] : query(uri, R"(
            SELECT t.name, trim(iif(c.name GLOB '*[^A-Za-z0-9_]*', printf('"%w"', c.name), c.name) || ' ' || c.type)
            FROM sqlite_master AS t, pragma_table_info(t.name) AS c
            WHERE t.type IN ('table', 'view') AND t.name NOT GLOB 'sqlite_*' AND t.sql NOT LIKE 'CREATE VIRTUAL%'
            LIMIT 10000)")) {
        if (tables.isEmpty() || tables.last().name != table) {
            tables.append({table});
        }
        tables.last().columns << column;
    }
    return tables;
}

QString sqliteVersion() {
    return query(":memory:", "SELECT sqlite_version(), ''").value(0).first;
}

Heading headingOf(const QString& path) {
    constexpr qint64 enoughBytes = 64 << 10;
    const QByteArray start = startOf(path, enoughBytes);
    QStringDecoder decode(QStringConverter::encodingForData(start).value_or(QStringConverter::Utf8));
    const QByteArray text = QString(decode(start)).toUtf8();
    Heading best;
    for (const char delimiter : {',', '\t', ';', '|'}) {
        if (const QStringList cells = firstRow(text, delimiter); cells.size() > best.columns.size()) {
            best = {cells, delimiter};
        }
    }
    return text.contains('\0') ? Heading() : best;
}

Result<> checkDatabaseIsWhole(const QString& path) {
    if (QFileInfo(path + "-wal").size() > 0 && isDatabase(path)) {
        return failure(QObject::tr("Some of that database is still in %1-wal, which programs cannot read. Close "
                                   "whatever has it open, or attach a copy made with “.backup”.")
                           .arg(path));
    }
    return {};
}

} // namespace pal
