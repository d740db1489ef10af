#include "core/solve/attempt.h"

#include "core/explain/hints.h"
#include "core/solve/answer.h"
#include "core/solve/extract.h"

#include <QElapsedTimer>

namespace pal {
namespace {

Execution withoutReply(const ModelError& error) {
    return error.kind == ModelError::Kind::Cancelled
               ? Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("Stopped before the reply was whole."))
               : Execution::failed(Outcome::ModelError, "ModelError", error.message);
}

std::optional<Execution> whyNotRunnable(const Attempt& attempt, const ExtractedProgram& program) {
    if (attempt.reply.truncated && !program.ended) {
        return Execution::failed(
            Outcome::Truncated, "Truncated",
            QObject::tr("The reply was cut off at the limit of %1 tokens before its program ended.")
                .arg(attempt.request.sampling.maxTokens));
    }
    if (program.text.isEmpty()) {
        return Execution::failed(Outcome::NoProgram, "NoProgram", QObject::tr("The reply holds no Python program."));
    }
    return std::nullopt;
}

} // namespace

QCoro::Task<Tried> tryOnce(Attempt attempt, const Problem& problem, Model& model, Sandbox& sandbox,
                           const SolveListener& listener, std::stop_token stop) {
    ReplyListener keepingText = listener.onAsked(attempt);
    keepingText.onText = [&attempt, tell = keepingText.onText](const QString& text) {
        attempt.reply.text = text;
        tell(text);
    };
    QElapsedTimer clock;
    clock.start();
    ModelResult reply = co_await model.complete(attempt.request, keepingText, stop);
    if (stop.stop_requested()) {
        reply = tl::unexpected(ModelError{ModelError::Kind::Cancelled});
    }
    attempt.modelSeconds = static_cast<double>(clock.elapsed()) / 1000;
    attempt.reply = reply.value_or(attempt.reply);

    const bool isPal = problem.method == Method::Pal;
    const ExtractedProgram program = isPal ? extractProgram(attempt.reply.text, problem.leadIn) : ExtractedProgram();
    attempt.program = program.text;
    if (!reply) {
        attempt.execution = withoutReply(reply.error());
    } else if (!isPal) {
        attempt.execution =
            answerInProse(attempt.reply, attempt.request.sampling.maxTokens, problem.environment.format);
    } else if (const auto failed = whyNotRunnable(attempt, program)) {
        attempt.execution = *failed;
    } else {
        listener.onReplied(attempt);
        const Job job{program.text.toStdString(), problem.environment, problem.trace, {}, true};
        attempt.execution = co_await sandbox.run(job, stop);
    }
    const Terms terms = termsOf(problem);
    co_await enforceContract(attempt, terms, sandbox, stop);
    attempt.hints = findHints(attempt.request.question, attempt.program, attempt.execution);

    const Tried tried{attempt, reply ? std::nullopt : std::optional(reply.error().kind)};
    if (tried.modelError != ModelError::Kind::OutOfReplies || attempt.request.turn == 0) {
        listener.onAttempted(attempt);
    }
    co_return tried;
}

} // namespace pal
