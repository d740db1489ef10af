#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/solve/answer.h"
#include "core/solve/json.h"
#include "core/store/history.h"

#include <QJsonArray>

#include <iostream>

namespace pal::cli {
namespace {

Status reopen(History& history, qint64 id, bool json) {
    const Result<Recording> recording = QCoro::waitFor(history.recording(id));
    const Result<Problem> problem = recording.and_then([](const Recording& kept) { return poseProblem(kept); });
    if (!problem) {
        return refuse(problem.error());
    }
    Sandbox sandbox;
    const Solution solution = QCoro::waitFor(solve(*problem, replayOf(*recording), sandbox));
    if (json) {
        writeJson(std::cout, solution);
        return Success;
    }
    say(QObject::tr("%1\nBy %2").arg(solution.question, solution.model));
    for (const Attempt& attempt : solution.attempts) {
        sayAttempt(attempt, problem->samples);
    }
    print(finalText(solution.deciding()) + '\n');
    return Success;
}

} // namespace

Status history(const Options& options) {
    History history(homeFolder());
    if (options.show) {
        return reopen(history, *options.show, options.json);
    }
    if (options.forget) {
        const Result<> forgotten = QCoro::waitFor(history.forget(*options.forget));
        return forgotten ? Success : refuse(forgotten.error());
    }
    const auto found = QCoro::waitFor(history.search(QString::fromStdString(options.subject), options.most));
    if (!found) {
        return refuse(found.error());
    }
    QJsonArray listed;
    for (const PastSolution& past : *found) {
        listed.append(QJsonObject{{"id", past.id},
                                  {"time", past.time.toUTC().toString(Qt::ISODate)},
                                  {"template", past.templateOrigin},
                                  {"model", past.model},
                                  {"question", past.question},
                                  {"outcome", past.outcome},
                                  {"answer", past.answer ? QJsonValue(*past.answer) : QJsonValue()}});
        if (!options.json) {
            print(QString("%1  %2  %3  %4\n")
                      .arg(QString::number(past.id).rightJustified(5), past.time.toString("yyyy-MM-dd hh:mm"),
                           past.answer.value_or('[' + past.outcome + ']').simplified().leftJustified(16, ' ', true),
                           past.question.simplified().left(100)));
        }
    }
    if (options.json) {
        printJson(QJsonObject{{"solutions", listed}});
    } else if (found->isEmpty()) {
        say(QObject::tr("No solutions found."));
    }
    return Success;
}

} // namespace pal::cli
