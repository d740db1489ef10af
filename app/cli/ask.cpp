#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/model/model_download.h"
#include "core/solve/json.h"
#include "core/solve/repair.h"

#include <QLocale>

#include <iostream>

namespace pal::cli {
namespace {

Result<> fetch(const HubModel& model) {
    say(QObject::tr(
            "Downloading %1 (%2, %3) from huggingface.co. Ctrl+C stops it, and the next run goes on from there.")
            .arg(model.title, downloadSize(model.bytes), model.licence));
    const auto onProgress = [](qint64 done, qint64 total) {
        showProgress(QObject::tr("%1 of %2").arg(downloadSize(done), downloadSize(total)));
    };
    return QCoro::waitFor(download(model, onProgress, {}));
}

SolveListener narrator(bool showAttempts) {
    SolveListener listener;
    listener.reply.onStatus = showProgress;
    listener.reply.onText = [](const QString& text) { showProgress(text.right(200).trimmed().section('\n', -1)); };
    if (showAttempts) {
        listener.onAttempted = [](const Attempt& attempt) {
            const Execution& execution = attempt.execution;
            say(QObject::tr("Attempt %1: %2").arg(attempt.request.turn + 1).arg(outcomeName(execution.outcome)));
            const QString shown = attempt.program.isEmpty() ? attempt.reply.text.trimmed() : attempt.program;
            if (!shown.isEmpty()) {
                say("    " + QString(shown).replace('\n', "\n    "));
            }
            if (!execution.preloaded.isEmpty()) {
                say(QObject::tr("Preloaded: %1").arg(execution.preloaded.join(", ")));
            }
            if (execution.error) {
                say(describeError(execution, attempt.program));
            }
        };
    }
    return listener;
}

} // namespace

Status ask(const Options& options) {
    const auto problem = chosenProblem(options);
    if (!problem) {
        return refuse(problem.error());
    }
    const ModelChoice choice{QString::fromStdString(options.model), QString::fromStdString(options.baseUrl)};
    const auto model = openModel(choice);
    if (!model) {
        return refuse(model.error());
    }
    if (const auto missing = missingDownload(choice)) {
        if (const auto fetched = fetch(*missing); !fetched) {
            say("palwb: " + fetched.error().message);
            if (options.json) {
                const Attempt unsent{.request = problem->request,
                                     .execution =
                                         Execution::failed(Outcome::ModelError, "ModelError", fetched.error().message)};
                writeJson(std::cout, Solution{problem->request.question, (*model)->name(), {unsent}});
            }
            return Failure;
        }
    }

    Sandbox sandbox;
    const Solution solution = QCoro::waitFor(solve(*problem, *model, sandbox, narrator(!options.json)));
    const Execution& result = solution.result();
    showProgress({});
    if (options.json) {
        writeJson(std::cout, solution);
        if (result.error && !isRepairable(result)) {
            say("palwb: " + result.error->message);
        }
    } else if (result.answer) {
        print(*result.answer + '\n');
    }
    return result.answer ? Success : Failure;
}

} // namespace pal::cli
