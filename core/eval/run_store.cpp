#include "core/eval/run_store.h"

#include "core/eval/question_table.h"
#include "core/eval/result_table.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lock.h"
#include "core/eval/run_table.h"
#include "core/eval/solution_json.h"

namespace pal {
namespace {

constexpr const char* lastRun = "last";

std::optional<RunId> asId(const QString& word) {
    bool isNumber = false;
    const RunId id = word.toLongLong(&isNumber);
    return isNumber ? std::optional(id) : std::nullopt;
}

QVariant runNamed(Transaction& sql, const QString& name) {
    return sql.value("SELECT id FROM runs WHERE name = ? AND name != ''", {name});
}

QList<RowDetail> readDetails(Transaction& sql, const Run& run, const QList<int>& numbers) {
    const QString& text = run.settings.templateText;
    const Template source = parseTemplate(text).value_or(Template());
    const QString sharedStart = sharedStartOf(sql, run.id);
    QList<RowDetail> details;
    for (const int number : numbers) {
        const StoredRow stored = readRow(sql, run.id, number);
        RowDetail detail{stored.summary, stored.row, std::nullopt, {run.modelName, text, stored.row.inputsFor(source)}};
        detail.summary.gist = gistOf(stored.row.inputs.value("question"), sharedStart);
        if (!stored.solution.isEmpty()) {
            detail.solution = orFail(sql, readSolution(stored.solution));
            detail.recording = withReplies(detail.recording, detail.solution->attempts);
        }
        details << detail;
    }
    return details;
}

} // namespace

RunStore::RunStore() : m_file(std::make_shared<RunFile>()) {}

QCoro::Task<Result<QList<Run>>> RunStore::runs() const {
    return m_file->reader.read([locks = m_file->locks](Transaction& sql) { return readRuns(sql, locks); });
}

QCoro::Task<Result<Run>> RunStore::run(RunId id) const {
    return find(QString::number(id));
}

QCoro::Task<Result<Run>> RunStore::find(const QString& word) const {
    return m_file->reader.read([word, locks = m_file->locks](Transaction& sql) {
        const QVariant id = word == lastRun ? sql.value("SELECT max(id) FROM runs")
                            : asId(word)    ? *asId(word)
                                            : runNamed(sql, word);
        if (id.isNull()) {
            sql.fail({word == lastRun ? QObject::tr("There are no runs yet.")
                                      : QObject::tr("No run is named “%1”.").arg(word)});
        }
        return readRun(sql, locks, id.toLongLong());
    });
}

QCoro::Task<Result<QList<int>>> RunStore::rowNumbers(RunId id, const RowQuery& query) const {
    return m_file->reader.read([=](Transaction& sql) { return readNumbers(sql, id, query); });
}

QCoro::Task<Result<QList<RowSummary>>> RunStore::rows(RunId id, const QList<int>& numbers) const {
    return m_file->reader.read([=](Transaction& sql) {
        const QString sharedStart = sharedStartOf(sql, id);
        QList<RowSummary> summaries;
        for (const int number : numbers) {
            summaries << readSummary(sql, id, number, sharedStart);
        }
        return summaries;
    });
}

QCoro::Task<Result<RowDetail>> RunStore::row(RunId id, int number) const {
    return m_file->reader.read([id, number, locks = m_file->locks](Transaction& sql) {
        return readDetails(sql, readRun(sql, locks, id), {number}).first();
    });
}

QCoro::Task<Result<QList<RowDetail>>> RunStore::details(RunId id, const QList<int>& numbers) const {
    return m_file->reader.read([id, numbers, locks = m_file->locks](Transaction& sql) {
        return readDetails(sql, readRun(sql, locks, id), numbers);
    });
}

QCoro::Task<Result<>> RunStore::rename(RunId id, const QString& name) const {
    return m_file->writer.write([id, name = name.simplified(), locks = m_file->locks](Transaction& sql) {
        readRun(sql, locks, id);
        if (constexpr qsizetype longest = 200; name == lastRun || asId(name) || name.size() > longest) {
            sql.fail({QObject::tr("A run's name cannot be a number or “last”, or have over %1 letters.").arg(longest)});
        }
        if (const QVariant other = runNamed(sql, name); !other.isNull() && other != id) {
            sql.fail({QObject::tr("Run %1 is named “%2” already.").arg(other.toString(), name)});
        }
        sql.run("UPDATE runs SET name = ? WHERE id = ?", {name, id});
    });
}

QCoro::Task<Result<>> RunStore::remove(RunId id) const {
    return m_file->writer.write([id, locks = m_file->locks](Transaction& sql) {
        readRun(sql, locks, id);
        // Locks are taken only by writers, so none can be taken between this and the commit.
        orFail(sql, RunLock::take(locks, id));
        deleteRun(sql, id);
    });
}

} // namespace pal
