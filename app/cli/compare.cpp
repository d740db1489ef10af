#include "app/cli/run_steps.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/eval/comparison.h"
#include "core/eval/run_json.h"
#include "core/eval/wording.h"

#include <QJsonArray>

namespace pal::cli {
namespace {

struct Change {
    RowDetail before;
    RowDetail after;
};

Result<QList<Change>> changesOf(const RunStore& store, const Comparison& comparison, const QList<RowPair>& pairs) {
    QList<int> old;
    QList<int> now;
    for (const RowPair& pair : pairs) {
        old << pair.before;
        now << pair.after;
    }
    const auto before = QCoro::waitFor(store.details(comparison.before.id, old));
    const auto after = QCoro::waitFor(store.details(comparison.after.id, now));
    if (!before || !after) {
        return tl::unexpected(before ? after.error() : before.error());
    }
    QList<Change> changes;
    for (qsizetype index = 0; index < pairs.size(); ++index) {
        changes.append({before->at(index), after->at(index)});
    }
    return changes;
}

Attempt attemptOf(const RowDetail& row) {
    return row.solution ? row.solution->deciding() : Attempt();
}

QJsonObject sideJson(const RowDetail& row) {
    const Attempt attempt = attemptOf(row);
    QJsonObject json = toJson(row.summary);
    json["outcome"] = outcomeName(row.summary.outcome);
    json["answer"] = attempt.execution.answer ? *attempt.execution.answer : QJsonValue();
    json["program"] = attempt.program;
    json["reply"] = attempt.reply.text;
    return json;
}

QJsonArray changesJson(const QList<Change>& changes) {
    QJsonArray list;
    for (const auto& [before, after] : changes) {
        list << QJsonObject{{"row", after.row.number},
                            {"question", after.row.inputs.value("question")},
                            {"target", after.summary.target},
                            {"before", sideJson(before)},
                            {"after", sideJson(after)}};
    }
    return list;
}

QString answerText(const RowSummary& row) {
    constexpr qsizetype width = 24;
    return shortened(row.outcome == Outcome::Ok ? row.answer : causeTitle(row.cause), width);
}

void printChanges(const QString& title, const QList<Change>& changes, bool withPrograms) {
    constexpr qsizetype questionWidth = 70;
    if (changes.isEmpty()) {
        return;
    }
    print('\n' + title + '\n');
    QList<QStringList> rows{{QObject::tr("Row"), QObject::tr("Before"), QObject::tr("After"), QObject::tr("Label"),
                             QObject::tr("Question")}};
    for (const auto& [before, after] : changes) {
        const RowSummary& row = after.summary;
        rows.append({QString::number(row.number), answerText(before.summary), answerText(row),
                     shortened(row.target, 24), shortened(row.gist, questionWidth)});
        if (withPrograms) {
            print(QObject::tr("\nRow %1: %2\n  Before: %3\n%4  After: %5\n%6")
                      .arg(QString::number(row.number), after.row.inputs.value("question"), before.summary.explanation,
                           workOf(attemptOf(before)), row.explanation, workOf(attemptOf(after))));
        }
    }
    if (!withPrograms) {
        printTable(rows, {0}, "  ");
    }
}

struct Report {
    Comparison comparison;
    QList<Change> fixed;
    QList<Change> broken;
    QString diff;
};

Result<Report> reportOn(const RunStore& store, const Comparison& comparison) {
    const auto fixed = changesOf(store, comparison, comparison.fixed);
    const auto broken = changesOf(store, comparison, comparison.broken);
    if (!fixed || !broken) {
        return tl::unexpected(fixed ? broken.error() : fixed.error());
    }
    return Report{comparison, *fixed, *broken,
                  comparison.templateDiff.isEmpty() ? QString() : diffText(changesOnly(comparison.templateDiff))};
}

QJsonObject reportJson(const Report& report) {
    const Comparison& comparison = report.comparison;
    return {{"before", toJson(comparison.before)}, {"after", toJson(comparison.after)},
            {"template_diff", report.diff},        {"paired", comparison.paired()},
            {"both_right", comparison.bothRight},  {"both_wrong", comparison.bothWrong},
            {"fixed", changesJson(report.fixed)},  {"broken", changesJson(report.broken)},
            {"p_value", comparison.chance},        {"conclusion", comparison.conclusion},
            {"reasoning", comparison.reasoning},   {"notes", QJsonArray::fromStringList(comparison.notes)}};
}

void printReport(const Report& report, bool withPrograms) {
    const auto& [comparison, fixed, broken, diff] = report;
    printRunTable({comparison.before, comparison.after});
    print(diff.isEmpty() ? QObject::tr("\nThe template is the same.\n") : QObject::tr("\nTemplate\n") + diff);
    printChanges(QObject::tr("Fixed"), fixed, withPrograms);
    printChanges(QObject::tr("Broken"), broken, withPrograms);
    print('\n' + (QStringList{comparison.conclusion, comparison.reasoning} + comparison.notes).join('\n') + '\n');
}

} // namespace

Result<QJsonObject> comparisonJson(const RunStore& store, const Comparison& comparison) {
    return reportOn(store, comparison).map(reportJson);
}

Result<> printComparisons(const RunStore& store, RunId before, const QList<RunId>& after, bool asJson,
                          bool withPrograms) {
    QJsonArray json;
    QList<QStringList> overview;
    for (const RunId id : after) {
        const Result<Report> report =
            QCoro::waitFor(compareRuns(store, before, id)).and_then([&](const Comparison& found) {
                return reportOn(store, found);
            });
        if (!report) {
            return tl::unexpected(report.error());
        }
        if (asJson) {
            json << reportJson(*report);
            continue;
        }
        printReport(*report, withPrograms);
        print(QString(after.size() > 1 ? "\n" : ""));
        const Run& run = report->comparison.after;
        overview.append({QString::number(id), run.settings.templateName, accuracyText(run.score.accuracy()),
                         report->comparison.conclusion});
    }
    if (asJson) {
        printJson(json.size() == 1 ? json.first() : json);
    } else if (after.size() > 1) {
        print(QObject::tr("Against run %1\n").arg(before));
        printTable(overview, {0, 2}, "  ");
    }
    return {};
}

Status compare(const Options& options, const RunOptions& more) {
    const RunStore store;
    const Result<> printed = chosenRuns(store, more).and_then([&](const QList<RunId>& ids) {
        return printComparisons(store, ids.first(), {ids.last()}, options.json, more.all);
    });
    return printed ? Success : refuse(printed.error());
}

} // namespace pal::cli
