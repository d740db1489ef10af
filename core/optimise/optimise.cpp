#include "core/optimise/optimise.h"

#include "core/author/example_edits.h"
#include "core/base/files.h"
#include "core/eval/judge.h"
#include "core/eval/preparation.h"
#include "core/eval/question_table.h"
#include "core/eval/run_file.h"
#include "core/eval/runner.h"
#include "core/eval/wording.h"
#include "core/model/prices.h"
#include "core/optimise/search.h"

#include <QDir>
#include <QFileInfo>

namespace pal {
namespace {

using namespace optimising;

Result<> checkTemplate(const Goal& goal, const Template& source) {
    if (source.method != Method::Pal && !answersInProse(source.method)) {
        return failure(
            QObject::tr("Examples cannot be written for the method “%1”. Optimise a template whose method is "
                        "pal, cot or direct.")
                .arg(methodNames.at(static_cast<std::size_t>(source.method))));
    }
    if (const Result<LineEdit> edit = addingBlank(goal.settings.templateText); !edit) {
        return failure(QObject::tr("Examples cannot be added to this template. %1").arg(edit.error().message));
    }
    return {};
}

Result<> checkBudget(const Goal& goal, const Template& source) {
    const int calls = leastRowsFor(goal) * source.samples;
    if (goal.budget.calls < calls) {
        return failure(QObject::tr("A budget of %1 model calls is too small: the least search and its test need %2.")
                           .arg(countText(goal.budget.calls), countText(calls)));
    }
    if (!goal.budget.dollars) {
        return {};
    }
    constexpr int shortReply = 50;
    const Request request = draftRequest(source, {});
    const std::optional<double> each = costOf(goal.settings.model, estimateSize(request).tokens, shortReply);
    if (!each) {
        return failure(QObject::tr("%1 has no price, so a budget in dollars cannot be kept. Give it a price first.")
                           .arg(goal.settings.model.spec));
    }
    const double dollars = calls * *each + mostDollarsFor(goal.settings.model, request).value_or(0);
    if (*goal.budget.dollars < dollars) {
        return failure(QObject::tr("A budget of %1 is too small: the least search and its test need about %2.")
                           .arg(dollarsText(*goal.budget.dollars), dollarsText(dollars)));
    }
    return {};
}

Result<> checkGoal(const Goal& goal, const Template& source) {
    if (readsWholeFile(goal.settings.model)) {
        return failure(QObject::tr("A recording gives the same replies whatever it is sent. Choose a live model."));
    }
    if (goal.testRows != 0 && goal.testRows < Goal::leastRowsInPart) {
        return failure(QObject::tr("The test needs at least %1 rows.").arg(Goal::leastRowsInPart));
    }
    return checkTemplate(goal, source).and_then([&] { return checkBudget(goal, source); });
}

/// The same for all that the same command starts.
QString fingerprintOf(const Goal& goal, const Model& model, const Split& split) {
    const RunSettings& settings = goal.settings;
    const QString numbers = QString("%1 %2 %3 %4 %5 %6 %7")
                                .arg(goal.budget.calls)
                                .arg(goal.budget.dollars.value_or(-1))
                                .arg(goal.examples)
                                .arg(goal.testRows)
                                .arg(goal.seed)
                                .arg(goal.instructions)
                                .arg(settings.askAgain);
    return hashOf({settings.templateName, settings.templateText, settings.model.spec, model.identity(), settings.check,
                   numbers, split.digest.toHex()})
        .toHex();
}

/// The original's run and the new template's: those from before a stop, unless the user has deleted one.
QCoro::Task<Result<QList<Claim>>> claimTestRuns(RunStore store, Pursuit pursuit, Pick pick, std::stop_token stop) {
    const QList<RunId> earlier = pursuit.ledger->progress().runs;
    QList<Claim> claims;
    for (const RunId id : earlier) {
        const Result<Run> run = co_await store.run(id);
        if (!run) {
            break;
        }
        const Result<Claim> claim = co_await resumeRun(store, id);
        if (!claim) {
            co_return tl::unexpected(claim.error());
        }
        claims << *claim;
    }
    if (claims.size() == 2) {
        co_return claims;
    }
    claims.clear();
    QList<RunRow> rows;
    for (const StoredRow& stored : pursuit.split->test.mid(0, pick.testRows)) {
        rows << stored.row;
    }
    RunSettings after = pursuit.goal.settings;
    after.templateName = QObject::tr("%1 (optimised)").arg(after.templateName);
    after.templateText = pick.text;
    const Plan plan{
        QObject::tr("%1 (test rows)").arg(pursuit.goal.datasetName), rowsOf(rows), {pursuit.goal.settings, after}};
    const Watch watch{stop};
    co_return co_await startRuns(store, plan, watch);
}

QCoro::Task<Result<Comparison>> test(RunStore store, Pursuit pursuit, Pick pick, Optimising how) {
    Ledger& ledger = *pursuit.ledger;
    Result<QList<Claim>> claims = co_await claimTestRuns(store, pursuit, pick, how.cancel);
    if (!claims) {
        co_return tl::unexpected(claims.error());
    }
    const Ledger::Progress progress{pick, {claims->first().run, claims->last().run}};
    if (const Result<> kept = co_await ledger.keep(progress); !kept) {
        co_return tl::unexpected(kept.error());
    }
    for (Claim& claim : *claims) {
        claim.model = pursuit.ledger;
    }
    ledger.keepBack({});
    const Driving driving{.jobs = how.jobs, .cancel = how.cancel, .onProgress = [&](const Progress& driven) {
                              how.onProgress(QObject::tr("Testing both templates: %1 of %2 rows")
                                                 .arg(countText(driven.done), countText(driven.total)),
                                             ledger.paid());
                          }};
    const Result<QList<Run>> runs = co_await driveRuns(store, *claims, driving);
    if (!runs || how.cancel.stop_requested()) {
        co_return failure(runs ? QObject::tr("Stopped.") : runs.error().message);
    }
    const bool ranOut = ledger.takeRefusal();
    for (const Run& run : *runs) {
        if (!ranOut && (run.state == RunState::Halted || run.score.left() == run.score.total)) {
            co_return failure(QObject::tr("The test, run %1, got no further. %2")
                                  .arg(QString::number(run.id),
                                       run.haltedBy.isEmpty() ? QObject::tr("No row got a reply.") : run.haltedBy));
        }
    }
    Result<Comparison> comparison = co_await compareRuns(store, progress.runs.first(), progress.runs.last());
    if (comparison && ranOut) {
        comparison->notes.prepend(
            QObject::tr("The budget ran out during the test. Resume its runs to ask the rows that are left."));
    }
    co_return comparison;
}

} // namespace

QCoro::Task<Result<Pursuit>> startOptimising(RunStore store, Goal goal, Watch watch) {
    const QList<RunSettings> settings{goal.settings};
    const auto prepared = co_await prepare(settings);
    if (!prepared) {
        co_return tl::unexpected(prepared.error());
    }
    goal.settings = prepared->first().settings;
    const auto work = [goal, watch, source = prepared->first().source](Database& database) {
        return checkGoal(goal, source)
            .and_then([&] { return Judge(goal.settings, watch.stop).tryOut(); })
            .and_then([&] {
                return database.read(
                    [&](Transaction& sql) { return orFail(sql, splitRows(sql, goal, source, watch)); });
            });
    };
    const Result<Split> split = co_await store.file().apart(work);
    if (!split) {
        co_return tl::unexpected(split.error());
    }
    const std::shared_ptr<Model> model = prepared->first().model;
    const auto ledger = co_await Ledger::open(fingerprintOf(goal, *model, *split), goal, model);
    co_return ledger.map([&](const std::shared_ptr<Ledger>& opened) {
        return Pursuit{goal, std::make_shared<const Split>(*split), opened,
                       opened->isResumed() ? std::optional(opened->paid()) : std::nullopt};
    });
}

QCoro::Task<Result<Optimised>> optimise(RunStore store, Pursuit pursuit, Optimising how) {
    Ledger& ledger = *pursuit.ledger;
    const Split& split = *pursuit.split;
    if (!ledger.progress().pick) {
        const SearchJob job{.goal = pursuit.goal,
                            .training = split.training,
                            .validation = split.validation,
                            .testRows = static_cast<int>(split.test.size()),
                            .ledger = pursuit.ledger,
                            .jobs = how.jobs > 0 ? how.jobs : defaultJobs(pursuit.goal.settings.model),
                            .stop = how.cancel,
                            .onProgress = [&](const QString& doing) { how.onProgress(doing, ledger.paid()); }};
        const Result<Pick> pick = co_await search(job);
        if (!pick) {
            co_return tl::unexpected(pick.error());
        }
        const Ledger::Progress searched{*pick};
        if (const Result<> kept = co_await ledger.keep(searched); !kept) {
            co_return tl::unexpected(kept.error());
        }
    }
    Optimised result{.pick = ledger.progress().pick.value_or(Pick()), .budget = pursuit.goal.budget};
    if (!result.pick.text.isEmpty()) {
        const Result<Comparison> tested = co_await test(store, pursuit, result.pick, how);
        if (!tested) {
            co_return tl::unexpected(tested.error());
        }
        result.test = *tested;
    }
    result.pick.notes << split.notes;
    result.paid = ledger.paid();
    const Result<> closed = co_await ledger.close();
    co_return closed.map([&] { return result; });
}

QString proposedPath(const QString& folder, const QString& templateName) {
    for (int number = 1;; ++number) {
        const QString ending = number == 1 ? QString() : QString("-%1").arg(number);
        const QFileInfo file(QDir(folder), templateName + "-optimised" + ending + ".pal");
        if (!file.exists() && !file.isSymLink()) {
            return QDir::cleanPath(file.filePath());
        }
    }
}

Result<> checkNewTemplate(const QString& path) {
    const QFileInfo file(path);
    if (file.exists() || file.isSymLink()) {
        return failure(QObject::tr("%1 is there already, and the new template replaces no file.").arg(path));
    }
    if (const QFileInfo folder(file.absolutePath());
        file.fileName().isEmpty() || !folder.isDir() || !folder.isWritable()) {
        return failure(QObject::tr("Cannot write “%1”: its folder is missing or read-only.").arg(path));
    }
    return {};
}

Result<> writeNewTemplate(const QString& path, const QString& text) {
    return checkNewTemplate(path).and_then([&] { return writeFileAtomically(path, text.toUtf8()); });
}

} // namespace pal
