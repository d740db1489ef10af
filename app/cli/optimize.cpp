#include "app/cli/run_steps.h"

#include "app/cli/chosen_rows.h"
#include "app/cli/interrupt.h"
#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/optimise/report.h"

#include <QJsonArray>

namespace pal::cli {
namespace {

Result<Goal> chosenGoal(const Options& options, const RunOptions& more) {
    const Result<RunSettings> settings = chosenSettings(options, more);
    if (!settings) {
        return tl::unexpected(settings.error());
    }
    Goal goal{.settings = *settings,
              .datasetName = datasetNameOf(QString::fromStdString(more.test.empty() ? options.subject : more.test)),
              .testRows = more.testRows,
              .seed = more.seed,
              .instructions = more.instructions,
              .fresh = more.fresh};
    goal.budget = {more.budget.value_or(goal.budget.calls), more.maxCost};
    goal.examples = more.examples.value_or(goal.examples);
    const QStringList inputs = parseTemplate(settings->templateText).value_or(Template()).inputs;
    for (const auto& [subject, rows] :
         {std::pair{&options.subject, &goal.rows}, {&more.validation, &goal.validation}, {&more.test, &goal.test}}) {
        const Result<RowSource> chosen = subject->empty() && rows != &goal.rows
                                             ? RowSource()
                                             : chosenRows(QString::fromStdString(*subject), inputs, more);
        if (!chosen) {
            return tl::unexpected(chosen.error());
        }
        *rows = *chosen;
    }
    return goal;
}

void printReport(const Optimised& result, const QString& written) {
    const Pick& pick = result.pick;
    if (result.test) {
        print(QObject::tr("Template\n") + diffText(changesOnly(result.test->templateDiff)) + '\n');
    }
    if (!pick.standings.isEmpty()) {
        QList<QStringList> rows{{QObject::tr("Right"), QObject::tr("On the validation rows")}};
        for (qsizetype index = 0; index < pick.standings.size(); ++index) {
            const Standing& standing = pick.standings[index];
            const bool isChosen = result.test && index == pick.winner;
            rows.append({scoreText(standing), standing.title + (isChosen ? QObject::tr(" (chosen)") : QString())});
        }
        printTable(rows, {0});
        print(QString("\n"));
    }
    print((QStringList(headlineOf(result)) + findingsOf(result)).join('\n') + '\n');
    if (result.test && !written.isEmpty()) {
        print(QObject::tr("Wrote %1. `palwb compare %2 %3` lists the rows that changed.\n")
                  .arg(written, QString::number(result.test->before.id), QString::number(result.test->after.id)));
    }
}

Result<> printJsonReport(const RunStore& store, const Optimised& result, const QString& written) {
    QJsonObject json = toJson(result.pick);
    json["conclusion"] = headlineOf(result);
    json["file"] = written.isEmpty() ? QJsonValue() : written;
    json["paid"] = toJson(result.paid);
    json["budget"] = toJson(result.budget);
    return (result.test ? comparisonJson(store, *result.test) : QJsonObject()).map([&](const QJsonObject& test) {
        json["test"] = result.test ? test : QJsonValue();
        printJson(json);
    });
}

} // namespace

Status optimize(const Options& options, const RunOptions& more) {
    const Result<Goal> goal = chosenGoal(options, more);
    const auto pathToWrite = [&] {
        return more.newTemplate ? QString::fromStdString(*more.newTemplate)
                                : proposedPath(".", goal->settings.templateName);
    };
    const RunStore store;
    const Result<Pursuit> pursuit =
        goal.and_then([&](const Goal&) { return checkNewTemplate(pathToWrite()); }).and_then([&] {
            return QCoro::waitFor(startOptimising(store, *goal, watching(QObject::tr("Reading rows"))));
        });
    if (!pursuit) {
        return giveUp(pursuit.error());
    }
    if (pursuit->paidBefore) {
        say(QObject::tr("Going on, with %1 paid for.").arg(billText(*pursuit->paidBefore, goal->budget)));
    }
    const auto onProgress = [&, tell = progressTeller()](const QString& doing, const Bill& paid) {
        tell(doing + ". " + billText(paid, goal->budget));
    };
    const Result<Optimised> result = fetchIfMissing(goal->settings.model).and_then([&] {
        return QCoro::waitFor(optimise(store, *pursuit, {more.jobs, interruption(), onProgress}));
    });
    showProgress({});
    if (!result) {
        refuse(result.error());
        say(QObject::tr("palwb: The same command%1 goes on from here, with the replies that were paid for.")
                .arg(more.fresh ? QObject::tr(", without --fresh,") : QString()));
        return Failure;
    }
    const QString path = result->test ? pathToWrite() : QString();
    const Result<> written = result->test ? writeNewTemplate(path, result->pick.text) : Result<>();
    Result<> printed;
    if (options.json) {
        printed = printJsonReport(store, *result, written ? path : QString());
    } else {
        printReport(*result, written ? path : QString());
    }
    if (!written) {
        return refuse({QObject::tr("%1 `palwb runs template %2` prints it.")
                           .arg(written.error().message, QString::number(result->test->after.id))});
    }
    return printed ? Success : refuse(printed.error());
}

} // namespace pal::cli
