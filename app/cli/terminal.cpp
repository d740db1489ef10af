#include "app/cli/terminal.h"

#include "core/explain/hints.h"
#include "core/solve/artifacts.h"
#include "core/solve/part.h"
#include "core/solve/react_text.h"
#include "core/solve/repair.h"
#include "core/solve/spending.h"
#include "core/teach/sums.h"
#include "core/trace/step.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace pal::cli {
namespace {

std::string harmless(QString text) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f])");
    return text.replace("\r\n", "\n").replace(control, "�").toStdString();
}

bool progressShown = false;

void clearProgress() {
    if (std::exchange(progressShown, false)) {
        std::cerr << "\r\x1b[K";
    }
}

} // namespace

void print(std::string_view text) {
    static const bool isTerminal = isatty(STDOUT_FILENO) != 0;
    clearProgress();
    if (isTerminal) {
        std::cout << harmless(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    } else {
        std::cout << text;
    }
}

void print(const QString& text) {
    print(std::string_view(text.toStdString()));
}

void say(const QString& line) {
    clearProgress();
    std::cerr << harmless(line) << '\n';
}

void showProgress(const QString& line) {
    if (isatty(STDERR_FILENO) != 0) {
        clearProgress();
        std::cerr << harmless(line.simplified().left(78));
        progressShown = true;
    }
}

void printJson(const QJsonValue& json) {
    const QJsonDocument document = json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject());
    print(QString::fromUtf8(document.toJson(QJsonDocument::Compact)) + '\n');
}

void sayAttempt(const Attempt& attempt, int samples) {
    const Execution& execution = attempt.execution;
    const QString title = attempt.part ? partTitle(attempt, samples)
                          : samples > 1
                              ? QObject::tr("Sample %1, attempt %2").arg(attempt.request.sample + 1).arg(attempt.number)
                              : QObject::tr("Attempt %1").arg(attempt.number);
    const QStringList spent = describeSpending(attempt);
    say(title + ": " + outcomeWord(execution) + (spent.isEmpty() ? QString() : " (" + spent.join("; ") + ')'));
    const QString shown = attempt.program.isEmpty() ? attempt.reply.text.trimmed() : attempt.program;
    const bool isRunTurn = attempt.round > 0 && !attempt.program.isEmpty();
    if (const QString thought = isRunTurn ? readTurn(attempt.reply.text).thought : QString(); !thought.isEmpty()) {
        say(QObject::tr("Thought: %1").arg(thought));
    }
    if (!shown.isEmpty()) {
        say("    " + QString(shown).replace('\n', "\n    "));
    }
    for (const QString& note : attempt.reply.notes) {
        say(note);
    }
    if (!execution.preloaded.isEmpty() && attempt.round <= 1) {
        say(QObject::tr("Preloaded: %1").arg(execution.preloaded.join(", ")));
    }
    if (isRunTurn && !execution.answer) {
        say(observationLabel + (' ' + observationOf(execution, attempt.program)));
    } else if (execution.error) {
        say(describeError(execution, attempt.program));
    }
    if (!attempt.stage.isEmpty() && !attempt.program.isEmpty() && execution.answer) {
        say(QObject::tr("Value: %1").arg(execution.answer->left(200).simplified()));
    }
    sayHints(attempt.hints);
    if (const QList<Sum> sums = execution.answerSource == "reply" ? checkSums(shown) : QList<Sum>(); !sums.isEmpty()) {
        say(describeSums(sums));
    }
}

void sayHints(const QList<Hint>& hints) {
    if (!hints.isEmpty()) {
        say(QObject::tr("This may be wrong:") + QString('\n' + describeHints(hints)).replace('\n', "\n    "));
    }
}

void printResult(const Execution& execution, const Job& job) {
    if (!execution.preloaded.isEmpty()) {
        say(QObject::tr("Preloaded: %1").arg(execution.preloaded.join(", ")));
    }
    if (execution.trace && execution.trace->cut() != trace::Cut::No) {
        say(QString::fromStdString(explainCut(*execution.trace)));
    }
    if (!execution.errorOutput.isEmpty()) {
        say(QString::fromUtf8(execution.errorOutput).trimmed());
    }
    if (execution.answer) {
        print(QObject::tr("Answer: %1\n").arg(*execution.answer));
    } else {
        say(QString("[%1] ").arg(outcomeName(execution.outcome)) +
            describeError(execution, QString::fromStdString(job.program)));
    }
}

Result<> offerArtifacts(const QList<Artifact>& artifacts, const Options& options) {
    if (options.saveFolder.empty()) {
        if (artifacts.size() > std::ranges::count(artifacts, Artifact::Kind::Table, &Artifact::kind)) {
            say(QObject::tr("It drew a figure, which --save FOLDER keeps."));
        }
        return {};
    }
    return saveArtifacts(artifacts, QString::fromStdString(options.saveFolder)).map([](const QStringList& paths) {
        say(paths.isEmpty() ? QObject::tr("There is no figure or data frame to save.")
                            : QObject::tr("Saved %1").arg(paths.join(", ")));
    });
}

Status refuse(const Error& error) {
    say("palwb: " + error.message);
    return BadUsage;
}

} // namespace pal::cli
