#include "core/eval/plan.h"

#include "core/eval/judge.h"
#include "core/eval/preparation.h"
#include "core/eval/question_table.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lock.h"
#include "core/eval/run_table.h"

#include <QFileInfo>

namespace pal {
namespace {

/// What a run to be needs, as plain values that another thread can take: its model stays on this one.
struct Draft {
    Run run;
    Template source;
    QString identity;
};

Draft draftOf(const Prepared& prepared, const QString& datasetName) {
    const QFileInfo file(fileOf(prepared.settings.model));
    return {{.datasetName = datasetName,
             .settings = prepared.settings,
             .modelName = prepared.model->name(),
             .files = prepared.files},
            prepared.source,
            prepared.model->identity() +
                QString(" %1 %2").arg(file.size()).arg(file.isFile() ? file.lastModified().toMSecsSinceEpoch() : 0)};
}

/// The same for runs that the same command makes.
QString fingerprintOf(const Draft& draft) {
    const auto& [name, text, model, check, askAgain, shard] = draft.run.settings;
    QString numbers = QString("%1 %2 %3 %4").arg(draft.run.dataset).arg(askAgain).arg(shard.index).arg(shard.count);
    const Access given = accessInForce().access;
    numbers += describeGrants(given) + given.venv;
    for (const UsedFile& file : draft.run.files) {
        numbers += '/' + file.name + '/' + file.sha256;
    }
    return hashOf({name, text, model.spec, model.baseUrl, draft.identity, check, numbers}).toHex();
}

Claim claim(Transaction& sql, const QString& locks, RunId id, bool resumed) {
    sql.run("UPDATE runs SET ending = '', halted_by = '' WHERE id = ?", {id});
    return {id, resumed, sql.failed() ? nullptr : orFail(sql, RunLock::take(locks, id))};
}

Claim startOrResume(Transaction& sql, const QString& locks, const Draft& draft, bool fresh) {
    const QString fingerprint = fingerprintOf(draft);
    const QVariant latest = sql.value("SELECT max(id) FROM runs WHERE fingerprint = ?", {fingerprint});
    if (!fresh && !latest.isNull() && readRun(sql, locks, latest.toLongLong()).canResume()) {
        return claim(sql, locks, latest.toLongLong(), true);
    }
    const RunId id = addRun(sql, draft.run, fingerprint);
    const Shard& shard = draft.run.settings.shard;
    addRows(sql, id, "(number - 1) % ? = ? - 1", {shard.count, shard.index});
    return claim(sql, locks, id, false);
}

/// Rendering every prompt would double a quick run's time, and without further inputs only a question's size can fail.
Result<> checkRow(const RunRow& row, const Template& source, bool isFirst) {
    const qsizetype size = row.inputs.value("question").trimmed().size();
    const bool isPlain = source.inputs.isEmpty() && size > 0 && size <= maxInputCharacters;
    return isPlain && !isFirst ? Result<>() : row.pose(source).map([](const Problem&) {});
}

StagedRows stage(Transaction& sql, const RowSource& rows, const QList<Draft>& drafts, const Watch& watch) {
    StagedRows staged;
    orFail(sql, rows([&](const RunRow& row) {
               Result<> usable = watch.reach(staged.size(), 0);
               for (const Draft& draft : drafts) {
                   usable = usable.and_then([&] { return checkRow(row, draft.source, staged.size() == 0); });
               }
               return usable.and_then([&]() -> Result<> {
                   return row.number >= 1 && staged.add(sql, row)
                              ? Result<>()
                              : failure(QObject::tr("Row %1 has no number of its own.").arg(row.number));
               });
           }));
    return staged;
}

Result<QList<Claim>> storeRuns(Database& database, const QString& locks, const Plan& plan, QList<Draft> drafts,
                               const Watch& watch) {
    const auto staged = database.read([&](Transaction& sql) {
        QSet<QString> tried;
        for (const Draft& draft : std::as_const(drafts)) {
            if (!tried.contains(draft.run.settings.check)) {
                orFail(sql, Judge(draft.run.settings, watch.stop).tryOut());
                tried << draft.run.settings.check;
            }
        }
        return sql.failed() ? StagedRows() : stage(sql, plan.rows, drafts, watch);
    });
    return staged.and_then([&](const StagedRows& rows) {
        return database.write([&](Transaction& sql) {
            QList<Claim> claims;
            const qint64 dataset = rows.store(sql);
            for (Draft& draft : drafts) {
                draft.run.dataset = dataset;
                claims << startOrResume(sql, locks, draft, plan.fresh);
            }
            return claims;
        });
    });
}

Claim storeRepeat(Transaction& sql, const QString& locks, const Draft& draft, RunId of, Repeat which) {
    const QString verdicts = which == Repeat::Failures ? " AND cause != ''" : "";
    const RunId id = addRun(sql, draft.run);
    if (addRows(sql, id, "number IN (SELECT number FROM results WHERE run = ?" + verdicts + ")", {of}) == 0) {
        sql.fail({QObject::tr("Run %1 has no failures.").arg(of)});
    }
    const auto check = [&, isFirst = true](const StoredRow& stored) mutable {
        orFail(sql, checkRow(stored.row, draft.source, std::exchange(isFirst, false)));
        return !draft.source.inputs.isEmpty();
    };
    forEachRow(sql, id, check);
    return claim(sql, locks, id, false);
}

Result<Claim> withModel(Result<Claim> claimed, const Prepared& prepared) {
    if (claimed) {
        claimed->model = prepared.model;
    }
    return claimed;
}

} // namespace

QCoro::Task<Result<QList<Claim>>> startRuns(RunStore store, Plan plan, Watch watch) {
    const auto prepared = co_await prepare(plan.runs);
    if (!prepared) {
        co_return tl::unexpected(prepared.error());
    }
    QList<Draft> drafts;
    for (const Prepared& run : *prepared) {
        drafts << draftOf(run, plan.datasetName);
    }
    const auto work = [plan, drafts, watch, locks = store.file().locks](Database& database) {
        return storeRuns(database, locks, plan, drafts, watch);
    };
    Result<QList<Claim>> claims = co_await store.file().apart(work);
    for (qsizetype index = 0; claims && index < claims->size(); ++index) {
        (*claims)[index].model = prepared->at(index).model;
    }
    co_return claims;
}

QCoro::Task<Result<Claim>> resumeRun(RunStore store, RunId id) {
    const Result<Run> run = co_await store.run(id);
    if (!run) {
        co_return tl::unexpected(run.error());
    }
    const QList<RunSettings> settings{run->settings};
    const auto prepared = co_await prepare(settings);
    if (!prepared) {
        co_return tl::unexpected(prepared.error());
    }
    if (const Result<> same = checkSameFiles(run->files, prepared->first().files); !same) {
        co_return tl::unexpected(same.error());
    }
    const auto work = [id, locks = store.file().locks](Transaction& sql) { return claim(sql, locks, id, true); };
    const Result<Claim> claimed = co_await store.file().writer.write(work);
    co_return withModel(claimed, prepared->first());
}

QCoro::Task<Result<Claim>> repeatRun(RunStore store, RunId id, RunSettings settings, Repeat which) {
    const Result<Run> old = co_await store.run(id);
    if (!old) {
        co_return tl::unexpected(old.error());
    }
    settings.shard = old->settings.shard;
    const QList<RunSettings> runs{settings};
    const auto prepared = co_await prepare(runs);
    if (!prepared) {
        co_return tl::unexpected(prepared.error());
    }
    Draft draft = draftOf(prepared->first(), old->datasetName);
    RunSettings& now = draft.run.settings;
    draft.run.dataset = old->dataset;
    draft.run.rerunOf = which == Repeat::Failures ? id : old->rerunOf;
    now.askAgain = now.askAgain || (which == Repeat::Failures && now.templateText == old->settings.templateText &&
                                    now.model == old->settings.model);
    const auto work = [draft, id, which, locks = store.file().locks](Database& database) {
        return Judge(draft.run.settings).tryOut().and_then([&] {
            return database.write([&](Transaction& sql) { return storeRepeat(sql, locks, draft, id, which); });
        });
    };
    const Result<Claim> claimed = co_await store.file().apart(work);
    co_return withModel(claimed, prepared->first());
}

} // namespace pal
