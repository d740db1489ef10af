#include "core/eval/regrade.h"

#include "core/eval/judge.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lock.h"
#include "core/eval/run_table.h"
#include "core/eval/solution_json.h"

namespace pal {
namespace {

struct Regraded {
    RunId run = 0;
    int number = 0;
    Grading grading;
};

struct Selection {
    QString condition = "1";
    QVariantList values;
    std::optional<LabelMark> mark; ///< Stands in for the stored one.
};

/// Grades without writing, since a check may be slow and other writers would wait for it.
QList<Regraded> gradeAgain(Transaction& sql, const Run& run, const Selection& rows, const Watch& watch = {}) {
    QList<Regraded> all;
    const Judge judge(run.settings, watch.stop);
    const auto regrade = [&](const StoredRow& stored) {
        const Solution solution = orFail(sql, readSolution(stored.solution));
        if (!sql.failed()) {
            all.append({run.id, stored.row.number,
                        judge.grade(stored.row, rows.mark.value_or(stored.summary.mark), solution)});
        }
        orFail(sql, watch.reach(static_cast<int>(all.size()), run.score.total - run.score.left()));
        return true;
    };
    forEachRow(sql, run.id, regrade,
               "verdict NOT IN " + listOf({Verdict::Pending, Verdict::Fault}) + " AND " + rows.condition, rows.values);
    return all;
}

/// Writes all that `grade` gives, and what `alongside` writes, or else nothing.
Result<> regrade(Database& database, const std::function<QList<Regraded>(Transaction&)>& grade,
                 const std::function<void(Transaction&)>& alongside) {
    return database.read(grade).and_then([&](const QList<Regraded>& all) {
        return database.write([&](Transaction& sql) {
            alongside(sql);
            for (const auto& [run, number, grading] : all) {
                writeGrading(sql, run, number, grading);
            }
        });
    });
}

} // namespace

Result<> writeMark(Database& database, const QString& locks, RunId id, int number, const LabelMark& mark) {
    QVariant key;
    const auto grade = [&](Transaction& sql) {
        readSummary(sql, id, number);
        key = sql.value("SELECT key FROM results WHERE run = ? AND number = ?", {id, number});
        QList<Regraded> all;
        for (const Record& place :
             sql.select("SELECT runs.id, group_concat(number) FROM questions JOIN runs USING (dataset) "
                        "WHERE key = ? GROUP BY runs.id",
                        {key})) {
            all << gradeAgain(sql, readRun(sql, locks, place[0].toLongLong()),
                              {"results.number IN (SELECT value FROM json_each(?))",
                               {QString('[' + place[1].toString() + ']')},
                               mark});
        }
        return all;
    };
    return regrade(database, grade, [&](Transaction& sql) {
        sql.run("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)",
                {key, mark.doubtful, mark.corrected, QDateTime::currentMSecsSinceEpoch()});
    });
}

QCoro::Task<Result<>> markLabel(const RunStore& store, RunId id, int number, LabelMark mark) {
    mark.corrected = mark.corrected.trimmed();
    return store.file().apart(
        [=, locks = store.file().locks](Database& database) { return writeMark(database, locks, id, number, mark); });
}

QCoro::Task<Result<>> regradeRun(const RunStore& store, RunId id, std::optional<QString> check, Watch watch) {
    return store.file().apart([=, locks = store.file().locks](Database& database) {
        const auto lock = database.write([&](Transaction& sql) { return orFail(sql, RunLock::take(locks, id)); });
        const auto grade = [&](Transaction& sql) {
            Run run = readRun(sql, locks, id);
            run.settings.check = check.value_or(run.settings.check);
            orFail(sql, Judge(run.settings, watch.stop).tryOut());
            return gradeAgain(sql, run, {}, watch);
        };
        const auto keepCheck = [&](Transaction& sql) {
            if (check) {
                // It is no longer the run that its command would make.
                sql.run("UPDATE runs SET check_program = ?, fingerprint = '' WHERE id = ? AND check_program != ?",
                        {*check, id, *check});
            }
        };
        return lock.and_then([&](const auto&) { return regrade(database, grade, keepCheck); });
    });
}

QCoro::Task<Result<>> regradeMarkedSince(const RunStore& store, RunId id, qint64 since) {
    return store.file().writer.use([=, locks = store.file().locks](Database& database) {
        const auto grade = [&](Transaction& sql) {
            const QString marked = "SELECT key FROM marks WHERE changed >= ?";
            return sql.value(marked, {since}).isNull()
                       ? QList<Regraded>()
                       : gradeAgain(sql, readRun(sql, locks, id), {"results.key IN (" + marked + ")", {since}});
        };
        return regrade(database, grade, [](Transaction&) {});
    });
}

} // namespace pal
