#include "app/cli/run_steps.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/eval/export.h"
#include "core/eval/row_divergence.h"
#include "core/eval/run_json.h"
#include "core/eval/wording.h"
#include "core/explain/hints.h"
#include "core/solve/part.h"
#include "core/solve/repair.h"

#include <QJsonArray>

namespace pal::cli {
namespace {

Status statusOf(const Result<>& done) {
    return done ? Success : refuse(done.error());
}

void printRow(const RowDetail& detail, const std::optional<Divergence>& divergence) {
    const RowSummary& row = detail.summary;
    print(QObject::tr("Row %1: %2\n").arg(QString::number(row.number), detail.row.inputs.value("question")));
    for (const Attempt& attempt : detail.solution.value_or(Solution()).attempts) {
        print(replyTitle(attempt) + ": " + outcomeWord(attempt.execution) + '\n' + workOf(attempt));
        print(isObserved(attempt.execution) ? QString::fromUtf8(attempt.execution.output) : QString());
        print(attempt.hints.isEmpty() ? QString() : describeHints(attempt.hints) + '\n');
        print(attempt.execution.error ? describeError(attempt.execution, attempt.program) + '\n' : QString());
    }
    const QString corrected =
        row.mark.corrected.isEmpty()
            ? QString()
            : QObject::tr(" (corrected from %1)").arg(detail.row.label.value_or(Label{{"–"}}).text());
    QList<QStringList> facts{{QObject::tr("Answer"), row.answer},
                             {QObject::tr("Label"), row.target + corrected},
                             {QObject::tr("Verdict"), verdictTitle(row.verdict)},
                             {QObject::tr("Cause"), causeTitle(row.cause)},
                             {QObject::tr("Grade"), row.outcome == Outcome::Ok ? row.explanation : QString()},
                             {QObject::tr("Divergence"), divergence.value_or(Divergence()).message}};
    facts.removeIf([](const QStringList& fact) { return fact.last().isEmpty(); });
    printTable(facts);
}

Result<> showRow(const RunStore& store, RunId id, const RowDetail& detail, bool asJson) {
    Sandbox sandbox;
    const auto found = canLineUp(detail) ? std::optional(QCoro::waitFor(divergenceOf(detail, sandbox))) : std::nullopt;
    if (!asJson) {
        printRow(detail, found);
        return {};
    }
    QJsonObject more;
    if (found) {
        more["divergence"] =
            QJsonObject{{"line", found->line > 0 ? found->line : QJsonValue()}, {"message", found->message}};
    }
    return QCoro::waitFor(exportRow(store, id, detail.row.number, more)).map([](const QByteArray& line) {
        print(QString::fromUtf8(line) + '\n');
    });
}

/// A mistyped kind would otherwise look like an empty group.
Result<> checkHint(const QString& kind, const Score& score) {
    QStringList kinds;
    for (const HintGroup& group : score.hints) {
        kinds << group.kind;
    }
    if (kind.isEmpty() || kinds.contains(kind) || hintGroupTitle(kind) != kind) {
        return {};
    }
    return failure(QObject::tr("There is no hint “%1”. This run's wrong rows have: %2.")
                       .arg(kind, kinds.isEmpty() ? noHint : kinds.join(", ")));
}

void printRows(const QList<RowSummary>& rows, bool asJson) {
    QJsonArray json;
    QList<QStringList> table{{QObject::tr("Row"), QObject::tr("Verdict"), QObject::tr("Answer"), QObject::tr("Label"),
                              QObject::tr("Cause"), QObject::tr("Hint"), QObject::tr("Question")}};
    for (const RowSummary& row : rows) {
        if (!asJson) {
            table.append({QString::number(row.number), verdictName(row.verdict), shortened(row.answer, 20),
                          shortened(row.target, 20), row.cause, row.hint, shortened(row.gist, 60)});
            continue;
        }
        QJsonObject entry = toJson(row);
        entry["question"] = row.question;
        entry["answer"] = row.outcome == Outcome::Ok ? row.answer : QJsonValue();
        entry["target"] = row.target;
        json << entry;
    }
    asJson ? printJson(json) : printTable(table, {0});
}

} // namespace

Status listRuns(const Options& options, const RunOptions& /*more*/) {
    const RunStore store;
    return statusOf(QCoro::waitFor(store.runs()).map([&](QList<Run> runs) {
        std::ranges::reverse(runs);
        QJsonArray json;
        if (options.json) {
            std::ranges::transform(runs, std::back_inserter(json), [](const Run& run) { return toJson(run); });
            printJson(json);
        } else if (runs.isEmpty()) {
            say(QObject::tr("There are no runs yet. `palwb eval DATASET` makes one."));
        } else {
            printRunTable(runs);
        }
    }));
}

Status showRun(const Options& options, const RunOptions& more) {
    const RunStore store;
    return statusOf(chosenRun(store, options.subject).and_then([&](const Run& run) -> Result<> {
        if (more.row == 0) {
            options.json ? printJson(toJson(run)) : printRuns({run});
            return {};
        }
        return QCoro::waitFor(store.row(run.id, more.row)).and_then([&](const RowDetail& detail) {
            return showRow(store, run.id, detail, options.json);
        });
    }));
}

Status showRows(const Options& options, const RunOptions& more) {
    RowQuery query{.cause = QString::fromStdString(more.cause),
                   .hint = QString::fromStdString(more.hint),
                   .text = QString::fromStdString(more.search),
                   .order = static_cast<RowQuery::Order>(more.order),
                   .descending = more.descending};
    for (const std::string& name : more.verdicts) {
        query.verdicts << static_cast<Verdict>(verdictNames().indexOf(QString::fromStdString(name)));
    }
    if (query.verdicts.isEmpty() && !query.hint.isEmpty()) {
        query.verdicts << Verdict::Wrong;
    }
    const RunStore store;
    return statusOf(chosenRun(store, options.subject).and_then([&](const Run& run) {
        return checkHint(query.hint, run.score)
            .and_then([&] { return QCoro::waitFor(store.rowNumbers(run.id, query)); })
            .and_then([&](const QList<int>& numbers) {
                return QCoro::waitFor(store.rows(run.id, numbers.mid(0, more.limit > 0 ? more.limit : -1)));
            })
            .map([&](const QList<RowSummary>& rows) { printRows(rows, options.json); });
    }));
}

Status showTemplate(const Options& options, const RunOptions& /*more*/) {
    return statusOf(chosenRun(RunStore(), options.subject).map([&](const Run& run) {
        const RunSettings& settings = run.settings;
        options.json
            ? printJson(QJsonObject{
                  {"template", settings.templateName}, {"text", settings.templateText}, {"check", settings.check}})
            : print(settings.templateText);
    }));
}

} // namespace pal::cli
