#include "core/solve/answer.h"

#include "core/answer/final_answer.h"
#include "core/model/reply_text.h"

#include <QObject>

namespace pal {

Execution answerInProse(const Reply& reply, int maxTokens) {
    if (reply.truncated) {
        return Execution::failed(
            Outcome::Truncated, "Truncated",
            QObject::tr("The reply was cut off at the limit of %1 tokens before its final answer.").arg(maxTokens));
    }
    if (const auto answer = finalAnswerOf(withoutReasoning(reply.text))) {
        return {.answer = answer, .answerSource = "reply"};
    }
    return Execution::failed(Outcome::NoAnswer, "NoAnswer", QObject::tr("The reply gives no final answer."));
}

QString answerToGrade(const Attempt& answered) {
    const QString answer = answered.execution.answer.value_or(QString());
    const auto whole =
        answered.program.isEmpty() ? finalAnswerWithUnitOf(withoutReasoning(answered.reply.text)) : std::nullopt;
    return whole && whole->startsWith(answer) ? *whole : answer;
}

Terms termsOf(const Problem& problem) {
    return {problem.answerType, problem.contract, problem.inputs};
}

QCoro::Task<> enforceContract(Attempt& attempt, Terms terms, Sandbox& /*sandbox*/, std::stop_token /*stop*/) {
    Execution& execution = attempt.execution;
    if (const Result<> typed = execution.answer ? checkType(*execution.answer, terms.type) : Result<>(); !typed) {
        execution.outcome = Outcome::InvalidAnswer;
        execution.error = Fault{"InvalidAnswer", typed.error().message};
        execution.answer.reset();
    }
    co_return;
}

} // namespace pal
