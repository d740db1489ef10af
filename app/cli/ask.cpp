#include "app/cli/commands.h"

#include "app/cli/models.h"
#include "app/cli/terminal.h"
#include "core/model/model_download.h"
#include "core/prompt/library.h"
#include "core/solve/json.h"
#include "core/solve/repair.h"
#include "core/store/history.h"
#include "core/store/reply_cache.h"

#include <iostream>

namespace pal::cli {
namespace {

SolveListener narrator(bool showAttempts, int samples) {
    SolveListener listener;
    listener.onAsked = [](const Attempt&) {
        return ReplyListener{[](const QString& text) { showProgress(text.right(200).trimmed().section('\n', -1)); },
                             showProgress};
    };
    if (showAttempts) {
        listener.onAttempted = [samples](const Attempt& attempt) { sayAttempt(attempt, samples); };
    }
    return listener;
}

void keepInHistory(const Options& options, Recording source, const Solution& solution) {
    source.model = solution.model;
    const Recording recording = withReplies(source, solution.attempts);
    if (!recording.replies.isEmpty()) {
        History history(homeFolder());
        const QString origin = originOf(QString::fromStdString(options.templateName));
        if (const Result<> kept = QCoro::waitFor(history.keep(origin, recording, solution)); !kept) {
            say(QObject::tr("palwb: This was not kept in the history. %1").arg(kept.error().message));
        }
    }
}

void sayVotes(const Solution& solution) {
    for (const Vote& vote : solution.votes) {
        QStringList samples;
        for (const qsizetype attempt : vote.attempts) {
            samples << QString::number(solution.attempts[attempt].request.sample + 1);
        }
        say(QObject::tr("%1 for %2 (samples: %3)")
                .arg(QString::number(samples.size()), vote.answer.left(200), samples.join(", ")));
    }
}

} // namespace

Status ask(const Options& options) {
    const auto posed = chosenProblem(options);
    if (!posed) {
        return refuse(posed.error());
    }
    const ModelChoice choice = chosenModel(options);
    const auto model = openModel(choice);
    if (!model) {
        return refuse(model.error());
    }
    if (const auto missing = missingDownload(choice)) {
        if (const auto fetched = fetchModel(*missing); !fetched) {
            say("palwb: " + fetched.error().message);
            if (options.json) {
                const Attempt unsent{.request = posed->problem.request,
                                     .execution =
                                         Execution::failed(Outcome::ModelError, "ModelError", fetched.error().message)};
                writeJson(std::cout, Solution{posed->problem.request.question, (*model)->name(), {unsent}});
            }
            return Failure;
        }
    }

    Sandbox sandbox;
    const auto cached = withReplyCache(*model, options.noCache ? CacheUse::AskAgain : CacheUse::Reuse);
    const Solution solution =
        QCoro::waitFor(solve(posed->problem, cached, sandbox, narrator(!options.json, posed->problem.samples)));
    const Execution& result = solution.result();
    showProgress({});
    if (options.json) {
        writeJson(std::cout, solution);
        if (result.error && !isRepairable(result)) {
            say("palwb: " + result.error->message);
        }
    } else {
        sayVotes(solution);
        print(result.answer ? *result.answer + '\n' : QString());
    }
    std::cout.flush();
    keepInHistory(options, posed->source, solution);
    return result.answer ? Success : Failure;
}

} // namespace pal::cli
