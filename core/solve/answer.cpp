#include "core/solve/answer.h"

#include "core/answer/final_answer.h"
#include "core/model/reply_shape.h"
#include "core/model/reply_text.h"
#include "core/solve/fences.h"

#include <QObject>
#include <QRegularExpression>

namespace pal {
namespace {

std::optional<QString> documentIn(const QString& reply) {
    // A fence within a bare document is part of its text.
    static const QRegularExpression fenceLine("^ {0,3}(```|~~~)", QRegularExpression::MultilineOption);
    const QList<Fence> fences = reply.contains(fenceLine) ? readFences(reply).fences : QList<Fence>();
    const QString document = (fences.isEmpty() ? reply : fences.last().code).trimmed();
    return document.isEmpty() ? std::nullopt : std::optional(document);
}

} // namespace

Execution answerInProse(const Reply& reply, int maxTokens, Format format) {
    if (reply.truncated) {
        return Execution::failed(
            Outcome::Truncated, "Truncated",
            QObject::tr("The reply was cut off at the limit of %1 tokens before its final answer.").arg(maxTokens));
    }
    const QString text = withoutReasoning(reply.text);
    if (const auto answer = format == Format::Plain ? finalAnswerOf(text) : documentIn(text)) {
        return {.answer = answer, .answerSource = format == Format::Plain ? "reply" : "document"};
    }
    return Execution::failed(Outcome::NoAnswer, "NoAnswer", QObject::tr("The reply gives no final answer."));
}

std::shared_ptr<const ReplyShape> shapeOf(const Template& source) {
    const auto& contract = source.contract;
    if (!contract || (!contract->schemaMode && contract->function.isEmpty())) {
        return nullptr;
    }
    const std::optional<Datum> schema = jsonSchemaOf(*contract);
    return std::make_shared<ReplyShape>(schema ? toJson(*schema) : QString(), contract->function, contract->schemaMode);
}

QString finalText(const Attempt& attempt) {
    return attempt.response.isEmpty() ? attempt.execution.answer.value_or(QString()) : attempt.response;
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

QCoro::Task<> enforceContract(Attempt& attempt, Terms terms, Sandbox& sandbox, std::stop_token stop) {
    Execution& execution = attempt.execution;
    // So a worker, which cannot report that outcome, tells of a value that the format cannot hold.
    if (execution.outcome == Outcome::NoAnswer && execution.error && execution.error->type == u"InvalidAnswer") {
        execution.outcome = Outcome::InvalidAnswer;
    }
    if (!execution.answer) {
        co_return;
    }
    const Ruling ruling = co_await holdToTerms(*execution.answer, terms, sandbox, stop);
    if (ruling.failure) {
        execution.outcome = ruling.failure->outcome;
        execution.error = ruling.failure->error;
        execution.answer.reset();
    } else {
        execution.answer = ruling.answer;
        attempt.response = ruling.response;
    }
}

} // namespace pal
