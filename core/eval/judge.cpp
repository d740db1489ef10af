#include "core/eval/judge.h"

#include "core/answer/grade.h"
#include "core/dataset/python_check.h"
#include "core/eval/causes.h"
#include "core/prompt/examples.h"
#include "core/solve/answer.h"
#include "core/solve/part.h"
#include "core/solve/repair.h"

namespace pal {
namespace {

bool isFault(const Execution& execution) {
    return execution.outcome == Outcome::ModelError || execution.outcome == Outcome::Cancelled ||
           (execution.error && execution.error->type == Execution::sandboxError);
}

Spending spendingOn(const Solution& solution) {
    Spending spending;
    for (const Attempt& attempt : solution.attempts) {
        const Usage usage = attempt.reply.usage.value_or(Usage());
        const bool cached = attempt.reply.cached;
        spending += {.promptTokens = usage.promptTokens,
                     .replyTokens = usage.replyTokens,
                     .dollars = usage.dollars,
                     .paidDollars = cached ? 0 : usage.dollars.value_or(0),
                     .replies = attempt.execution.outcome == Outcome::ModelError ? 0 : 1,
                     .cachedReplies = cached ? 1 : 0,
                     .seconds = attempt.modelSeconds + attempt.execution.seconds};
    }
    return spending;
}

} // namespace

QString comparableQuestion(const QString& question) {
    QString text = question.toCaseFolded();
    return text.removeIf([](QChar letter) { return letter.isSpace() || QStringView(u"'\"‘’“”").contains(letter); });
}

QString haltingCause(const Solution& solution) {
    QString cause;
    for (const Attempt& attempt : solution.attempts) {
        const auto& error = attempt.execution.error;
        if (error && (error->type == Execution::sandboxError ||
                      (solution.halted && attempt.execution.outcome == Outcome::ModelError))) {
            cause = error->message;
        }
    }
    return cause;
}

Judge::Judge(const RunSettings& settings, std::stop_token stop) : m_check(settings.check), m_stop(std::move(stop)) {
    for (const QString& question : exampleQuestions(settings.templateText)) {
        m_examples << comparableQuestion(question);
    }
}

Result<> Judge::tryOut() const {
    return m_check.isEmpty() ? Result<>() : QCoro::waitFor(tryCheck(m_sandbox, m_check, m_stop));
}

Grading Judge::grade(const RunRow& row, const LabelMark& mark, const Solution& solution) const {
    const Execution& execution = solution.result();
    const std::optional<Label> label = row.labelAfter(mark);
    const bool isGradable = label || !m_check.isEmpty();
    Grading grading{Verdict::Unlabelled};
    if (!execution.answer) {
        grading.cause = causeOfFailure(execution);
        grading.explanation = describeError(execution, solution.deciding().program);
    }
    if (isFault(execution)) {
        grading.verdict = Verdict::Fault;
        return grading;
    }
    if (isGradable && execution.answer) {
        grading = gradeByLabel(row, label, solution);
    } else if (isGradable) {
        grading.verdict = Verdict::Failed;
        grading.correct = false;
    }

    const bool isExample = m_examples.contains(comparableQuestion(row.inputs.value("question")));
    if (isExample || mark.doubtful) {
        grading.verdict = isExample ? Verdict::Example : Verdict::Doubtful;
        grading.cause.clear();
    }
    return grading;
}

Grading Judge::gradeByLabel(const RunRow& row, const std::optional<Label>& label, const Solution& solution) const {
    const auto answerOf = [&](const Attempt& attempt) {
        return m_check.isEmpty() ? answerToGrade(attempt) : attempt.execution.answer.value_or(QString());
    };
    const QString answer = answerOf(solution.deciding());
    const Result<Grade> graded = gradeAnswer(answer, row, label);
    if (!graded) {
        return {Verdict::Ungraded, brokenCheck, graded.error().message};
    }
    Grading grading{graded->correct ? Verdict::Right : Verdict::Wrong, {}, graded->explanation, graded->correct};
    if (!graded->correct) {
        grading.cause = m_check.isEmpty() ? causeOfMiss(answer, label->text(), label->dayFirst) : failedCheck;
    }
    if (const Attempt& unrepaired = firstTry(solution); unrepaired.execution.answer) {
        const QString first = answerOf(unrepaired);
        grading.rightAtFirst = (first == answer ? graded : gradeAnswer(first, row, label)).value_or(Grade()).correct;
    }
    return grading;
}

Result<Grade> Judge::gradeAnswer(const QString& answer, const RunRow& row, const std::optional<Label>& label) const {
    if (m_check.isEmpty()) {
        return pal::grade(answer, *label);
    }
    return QCoro::waitFor(gradeWithCheck(m_sandbox, m_check, answer,
                                         {.number = row.number, .inputs = row.inputs, .label = label}, m_stop));
}

RowResult Judge::resultOf(const StoredRow& stored, const Solution& solution, QByteArray json) const {
    return {.number = stored.row.number,
            .grading = grade(stored.row, stored.summary.mark, solution),
            .outcome = solution.result().outcome,
            .answer = solution.result().answer.value_or(QString()),
            .hint = solution.deciding().hints.value(0).kind,
            .attempts = countTries(solution.attempts),
            .spending = spendingOn(solution),
            .solution = std::move(json)};
}

} // namespace pal
