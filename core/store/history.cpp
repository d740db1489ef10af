#include "core/store/history.h"

#include "core/store/recording_json.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>

#include <limits>

namespace pal {
namespace {

DatabaseFormat format() {
    constexpr int applicationId = 0x50414c48; // "PALH"
    return {
        applicationId,
        {{"CREATE TABLE texts (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, text TEXT NOT NULL)",
          "CREATE TABLE versions (id INTEGER PRIMARY KEY, origin TEXT NOT NULL, text INTEGER NOT NULL REFERENCES "
          "texts, "
          "time INTEGER NOT NULL, UNIQUE (origin, text))",
          "CREATE TABLE solutions (id INTEGER PRIMARY KEY AUTOINCREMENT, words TEXT NOT NULL, time INTEGER NOT NULL, "
          "version INTEGER NOT NULL REFERENCES versions, model TEXT, question TEXT, outcome TEXT, answer TEXT, "
          "program TEXT, inputs TEXT, replies TEXT)",
          "CREATE INDEX solutions_by_version ON solutions (version)"}}};
}

/// Qt binds a null string as NULL.
QString notNull(const QString& text) {
    return text.isNull() ? QString("") : text;
}

qint64 versionId(Transaction& sql, const QString& origin, const QString& text) {
    const QByteArray hash = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
    sql.run("INSERT OR IGNORE INTO texts (hash, text) VALUES (?, ?)", {hash, text});
    const QVariant textId = sql.value("SELECT id FROM texts WHERE hash = ?", {hash});
    sql.run("INSERT OR IGNORE INTO versions (origin, text, time) VALUES (?, ?, ?)",
            {notNull(origin), textId, QDateTime::currentMSecsSinceEpoch()});
    return sql.value("SELECT id FROM versions WHERE origin = ? AND text = ?", {notNull(origin), textId}).toLongLong();
}

QString compact(const QJsonDocument& document) {
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact));
}

QJsonDocument parsed(const QVariant& json) {
    return QJsonDocument::fromJson(json.toString().toUtf8());
}

Error noSuchSolution(qint64 id) {
    return {QObject::tr("The history has no solution %1.").arg(id)};
}

} // namespace

History::History(const QString& folder) : m_database(folder + "/history.db", format()) {}

QCoro::Task<Result<>> History::keep(const QString& origin, const Recording& recording, const Solution& solution) {
    // The whole answer comes back when the program is run again.
    constexpr qsizetype maxAnswerCharacters = 2000;
    const Attempt& deciding = solution.deciding();
    const auto& answer = deciding.execution.answer;
    const QVariantList shown{solution.model, solution.question, outcomeName(deciding.execution.outcome),
                             answer ? QVariant(notNull(answer->left(maxAnswerCharacters))) : QVariant(),
                             deciding.program.isEmpty() ? deciding.reply.text : deciding.program};
    return m_database.write([=](Transaction& sql) {
        QStringList words = recording.inputs.values() << QFileInfo(origin).fileName();
        for (const QVariant& value : shown) {
            words.append(value.toString());
        }
        words.removeDuplicates();
        sql.run(
            "INSERT INTO solutions (words, time, version, inputs, replies, model, question, outcome, answer, program) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            QVariantList{words.join('\n').toCaseFolded(), QDateTime::currentMSecsSinceEpoch(),
                         versionId(sql, origin, recording.templateText),
                         compact(QJsonDocument(toJson(recording.inputs))),
                         compact(QJsonDocument(toJson(recording.replies)))} +
                shown);
    });
}

QCoro::Task<Result<>> History::keepVersion(const QString& origin, const QString& text) {
    return m_database.write([=](Transaction& sql) { versionId(sql, origin, text); });
}

QCoro::Task<Result<>> History::copyVersions(const QString& from, const QString& to) {
    return m_database.write([=](Transaction& sql) {
        sql.run(
            "INSERT OR IGNORE INTO versions (origin, text, time) SELECT ?, text, time FROM versions WHERE origin = ?",
            {to, notNull(from)});
    });
}

QCoro::Task<Result<QList<PastSolution>>> History::search(const QString& words, int limit,
                                                         std::optional<qint64> beforeId) {
    constexpr qsizetype maxWords = 50;
    QString query = "SELECT s.id, s.time, origin, model, question, outcome, answer, program FROM solutions s "
                    "JOIN versions v ON v.id = version WHERE s.id < ?";
    QVariantList values{beforeId.value_or(std::numeric_limits<qint64>::max())};
    for (const QString& word : words.toCaseFolded().simplified().split(' ', Qt::SkipEmptyParts).mid(0, maxWords)) {
        query += " AND instr(words, ?)";
        values.append(word);
    }
    return m_database.read([query = query + " ORDER BY s.id DESC LIMIT ?", values = values << limit](Transaction& sql) {
        QList<PastSolution> found;
        for (const Record& row : sql.select(query, values)) {
            found.append({row[0].toLongLong(), QDateTime::fromMSecsSinceEpoch(row[1].toLongLong()), row[2].toString(),
                          row[3].toString(), row[4].toString(), row[5].toString(),
                          row[6].isNull() ? std::nullopt : std::optional(row[6].toString()), row[7].toString()});
        }
        return found;
    });
}

QCoro::Task<Result<Recording>> History::recording(qint64 id) {
    return m_database.read([id](Transaction& sql) {
        const Record row =
            sql.select("SELECT model, t.text, inputs, replies FROM solutions s JOIN versions v ON v.id = version "
                       "JOIN texts t ON t.id = v.text WHERE s.id = ?",
                       {id})
                .value(0);
        if (row.isEmpty()) {
            sql.fail(noSuchSolution(id));
            return Recording();
        }
        return Recording{row[0].toString(), row[1].toString(), inputsFrom(parsed(row[2]).object()),
                         repliesFrom(parsed(row[3]).array())};
    });
}

QCoro::Task<Result<>> History::forget(qint64 id) {
    return m_database.write([id](Transaction& sql) {
        if (sql.run("DELETE FROM solutions WHERE id = ?", {id}) == 0) {
            sql.fail(noSuchSolution(id));
        }
    });
}

QCoro::Task<Result<QList<TemplateVersion>>> History::versions(const QString& origin) {
    return m_database.read([origin](Transaction& sql) {
        QList<TemplateVersion> found;
        for (const Record& row :
             sql.select("SELECT v.id, time, t.text, (SELECT count(*) FROM solutions WHERE version = v.id) "
                        "FROM versions v JOIN texts t ON t.id = v.text WHERE origin = ? ORDER BY time, v.id",
                        {notNull(origin)})) {
            found.append({row[0].toLongLong(), QDateTime::fromMSecsSinceEpoch(row[1].toLongLong()), row[2].toString(),
                          row[3].toInt()});
        }
        return found;
    });
}

} // namespace pal
