#include "app/cli/models.h"
#include "app/cli/teaching.h"
#include "app/cli/terminal.h"
#include "core/model/model_download.h"
#include "core/prompt/library.h"
#include "core/solve/answer.h"
#include "core/solve/artifacts.h"
#include "core/solve/repair.h"
#include "core/store/history.h"
#include "core/store/reply_cache.h"
#include "core/teach/bigger.h"
#include "core/teach/shelf.h"

#include <QFileInfo>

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

Result<QList<Exhibit>> chosenExhibits(Options options, const AskOptions& asked) {
    QStringList names = asked.compare ? usualRivals() : QStringList();
    std::ranges::transform(asked.templates, std::back_inserter(names), QString::fromStdString);
    if (names.size() > maxExhibits) {
        return failure(QObject::tr("At most %1 templates go side by side.").arg(maxExhibits));
    }
    const Result<Inputs> inputs = chosenInputs(options).and_then([&](Inputs given) -> Result<Inputs> {
        return (asked.bigger ? withBiggerNumbers(given["question"], 0) : given["question"])
            .map([&](const QString& question) {
                given["question"] = question;
                return given;
            });
    });
    if (!inputs) {
        return tl::unexpected(inputs.error());
    }
    QList<Exhibit> exhibits;
    for (const QString& name : names.isEmpty() ? QStringList{defaultTemplateName} : names) {
        options.templateName = name.toStdString();
        const Result<Posed> posed = chosenProblem(options, *inputs);
        if (!posed) {
            return tl::unexpected(posed.error());
        }
        exhibits << Exhibit{name, posed->source};
    }
    return exhibits;
}

/// In the history, and in the lesson and the page if they were asked for.
Result<> keep(const QList<Exhibit>& exhibits, const QList<Answered>& all, const AskOptions& asked, Sandbox& sandbox) {
    LessonStep step;
    History history(homeFolder());
    for (qsizetype index = 0; index < all.size(); ++index) {
        const auto& [name, problem, solution] = all[index];
        Recording recording = withReplies(exhibits[index].recording, solution.attempts);
        recording.model = solution.model;
        if (!recording.replies.isEmpty()) {
            step.exhibits << Exhibit{QFileInfo(name).completeBaseName(), recording};
            if (const Result<> kept = QCoro::waitFor(history.keep(originOf(name), recording, solution)); !kept) {
                say(QObject::tr("palwb: This was not kept in the history. %1").arg(kept.error().message));
            }
        }
    }
    const QString lesson = QString::fromStdString(asked.lesson);
    const bool isEmpty = step.exhibits.isEmpty();
    return (isEmpty || lesson.isEmpty() ? Result<>() : addToLesson(lesson, QFileInfo(lesson).completeBaseName(), step))
        .and_then([&] {
            return isEmpty || asked.html.empty() ? Result<>() : writeHandout({.steps = {step}}, asked.html, sandbox);
        });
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

Status ask(const Options& options, const AskOptions& asked) {
    const Result<QList<Exhibit>> exhibits = chosenExhibits(options, asked);
    if (!exhibits) {
        return refuse(exhibits.error());
    }
    const ModelChoice choice = chosenModel(options);
    const auto model = openModel(choice);
    if (!model) {
        return refuse(model.error());
    }
    const Problem first = *poseProblem(exhibits->first().recording);
    if (const auto missing = missingDownload(choice)) {
        if (const auto fetched = fetchModel(*missing); !fetched) {
            say("palwb: " + fetched.error().message);
            const Attempt unsent{.request = first.request,
                                 .execution =
                                     Execution::failed(Outcome::ModelError, "ModelError", fetched.error().message)};
            QList<Answered> all;
            for (const auto& [name, recording] : *exhibits) {
                all << Answered{name, *poseProblem(recording), {first.request.question, (*model)->name(), {unsent}}};
            }
            if (options.json) {
                writeJson(all);
            }
            return Failure;
        }
    }
    if (asked.bigger && !options.json) {
        say(first.request.question + '\n');
    }

    Sandbox sandbox;
    const bool isAlone = exhibits->size() == 1;
    const auto cached = withReplyCache(*model, options.noCache ? CacheUse::AskAgain : CacheUse::Reuse);
    const QList<Answered> all = solveAll(*exhibits, cached, sandbox, narrator(isAlone && !options.json, first.samples));
    showProgress({});
    if (options.json) {
        writeJson(all);
        for (const Answered& answered : all) {
            if (const Execution& result = answered.solution.result(); result.error && !isRepairable(result)) {
                say("palwb: " + result.error->message);
            }
        }
    } else if (isAlone) {
        const Solution& solution = all.first().solution;
        sayVotes(solution);
        print(solution.result().answer ? finalText(solution.deciding()) + '\n' : QString());
    } else {
        printSideBySide(all);
    }
    std::cout.flush();
    QList<Artifact> artifacts;
    for (const Answered& answered : all) {
        artifacts << artifactsOf(answered.solution);
    }
    if (const Result<> kept =
            keep(*exhibits, all, asked, sandbox).and_then([&] { return offerArtifacts(artifacts, options); });
        !kept) {
        return refuse(kept.error());
    }
    const auto hasAnswer = [](const Answered& answered) { return answered.solution.result().answer.has_value(); };
    return std::ranges::all_of(all, hasAnswer) ? Success : Failure;
}

} // namespace pal::cli
