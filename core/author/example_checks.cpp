#include "core/author/example_checks.h"

#include "core/answer/same_answer.h"
#include "core/author/example_edits.h"
#include "core/author/turn_checks.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/contract_settings.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/language.h"
#include "core/prompt/needs.h"
#include "core/solve/answer.h"
#include "core/solve/chain.h"
#include "core/solve/extract.h"

#include <QRegularExpression>

namespace pal {
namespace {

constexpr qsizetype maxShownCharacters = 200;

/// The template's line, from 1, that holds a line of an example's program.
int lineInTemplate(const QStringList& lines, const Example& example, const ExampleRun& run) {
    const QStringList program = run.program.split('\n');
    const QString wanted = program.value(run.fault.line - 1).trimmed();
    const auto isWanted = [&](const QString& line) { return line.trimmed() == wanted; };
    auto left = wanted.isEmpty() ? -1 : std::count_if(program.begin(), program.begin() + run.fault.line, isWanted);
    for (qsizetype line = example.replyLine; line <= example.lastLine && left > 0; ++line) {
        if (isWanted(lines[line]) && --left == 0) {
            return static_cast<int>(line + 1);
        }
    }
    return static_cast<int>(example.lastLine + 1);
}

Flaw contractFlaw(const QStringList& lines, const QString& message) {
    const int line = message.startsWith(u"The assertion")
                         ? lineOfSetting(lines, "assert")
                         : std::max(lineOfSetting(lines, "schema"), lineOfSetting(lines, "outputs"));
    return {Flaw::Severity::Error, "invalid", line, message};
}

} // namespace

ExampleRun runExample(const QString& reply, const Template& source, Sandbox& sandbox, const std::stop_token& stop) {
    if (source.method == Method::React) {
        return runTurns(reply, source, sandbox, stop);
    }
    ExampleRun run;
    Attempt attempt;
    Execution& execution = attempt.execution;
    if (answersInProse(source.method)) {
        execution = answerInProse({reply}, source.maxTokens, source.environment.format);
    } else if (run.program = extractProgram(reply, {.language = source.environment.language}).text;
               run.program.isEmpty()) {
        execution = Execution::failed(Outcome::NoProgram, "NoProgram",
                                      QObject::tr("It holds no %1.").arg(programNoun(source.environment.language)));
    } else {
        Job job{run.program.toStdString(), exampleEnvironment(source)};
        execution = sandbox.runAndWait(job, stop);
        if (execution.outcome == Outcome::NoAnswer && job.environment.answerRule.kind != AnswerRule::Kind::Auto) {
            job.environment.answerRule = {};
            run.ruleThatAnswers = sandbox.runAndWait(job, stop).answerSource;
        }
    }
    QCoro::waitFor(enforceContract(attempt, termsOf(source), sandbox, stop));
    run.outcome = execution.outcome;
    run.answer = execution.answer;
    run.artifacts = execution.artifacts;
    run.fault = execution.error.value_or(Fault());
    return run;
}

std::optional<Flaw> judgeContract(const QStringList& lines, const Template& source, Sandbox& sandbox,
                                  const std::stop_token& stop) {
    if (const Result<> vetted = source.chain ? QCoro::waitFor(vetStages(source.chain, sandbox, stop)) : Result<>();
        !vetted) {
        return Flaw{Flaw::Severity::Error, "invalid", vetted.error().line, vetted.error().message};
    }
    if (!source.contract || stop.stop_requested()) {
        return std::nullopt;
    }
    const Result<> sound = header::checkBeforeAsking(*source.contract, {}).and_then([&] {
        return QCoro::waitFor(vetContract(source.contract, sandbox, stop));
    });
    return sound ? std::nullopt : std::optional(contractFlaw(lines, sound.error().message));
}

std::optional<Flaw> judgeExample(const QStringList& lines, const Template& source, const Example& example,
                                 const ExampleRun& run) {
    constexpr auto error = Flaw::Severity::Error;
    if (run.misquote) {
        return misquoteFlaw(example, *run.misquote);
    }
    if (run.answer) {
        if (!example.expected || sameAnswer(*run.answer, *example.expected)) {
            return std::nullopt;
        }
        const QString answer = run.answer->left(maxShownCharacters).simplified();
        return Flaw{error, "wrong_answer", static_cast<int>(example.expectedLine.value_or(example.lastLine) + 1),
                    QObject::tr("The example gives %1, not the expected %2.")
                        .arg(answer, example.expected->left(maxShownCharacters)),
                    Fix{QObject::tr("Expect %1").arg(answer.left(20)), expecting(example, *run.answer)}};
    }
    const int line = lineInTemplate(lines, example, run);
    const QString cause = run.fault.message.left(maxShownCharacters);
    if (run.fault.type == "PreloadError") {
        return Flaw{error, "preload_fails",
                    lineOfSetting(lines, cause.contains("'s tools failed") ? "tools" : "preload"), cause};
    }
    static const QRegularExpression refused(R"(^The module '(\w+))");
    if (const QString module = refused.match(cause).captured(1); run.outcome == Outcome::Denied && !module.isEmpty()) {
        return Flaw{
            error, "module_not_allowed", line, QObject::tr("The module “%1” is not allowed.").arg(module),
            fixIfPossible(QObject::tr("Allow it"),
                          settingEdit(lines, "modules", yamlList(moduleNames(source.environment.modules) << module)))};
    }
    if (run.outcome == Outcome::NoProgram) {
        return Flaw{
            Flaw::Severity::Warning, "no_program", line,
            QObject::tr("This looks like an example, but holds no %1.").arg(programNoun(source.environment.language))};
    }
    if (run.fault.type == contractError) {
        return contractFlaw(lines, run.fault.message);
    }
    if (run.outcome == Outcome::InvalidAnswer && source.contract) {
        return Flaw{error, "invalid_answer", line, QObject::tr("The example's answer is not valid. %1").arg(cause)};
    }
    if (run.outcome == Outcome::NoAnswer || run.outcome == Outcome::InvalidAnswer) {
        Flaw flaw{error, "answer_rule", line, QObject::tr("The example breaks the answer rule. %1").arg(cause)};
        if (!run.ruleThatAnswers.isEmpty()) {
            flaw.fix = fixIfPossible(QObject::tr("Use the rule %1").arg(run.ruleThatAnswers),
                                     settingEdit(lines, "answer", yamlText(run.ruleThatAnswers)));
        }
        return flaw;
    }
    return Flaw{error, "example_fails", line,
                QObject::tr("The example fails. %1")
                    .arg(run.fault.type.endsWith("Error") ? run.fault.type + ": " + cause : cause)};
}

} // namespace pal
