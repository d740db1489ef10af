#include "core/solve/attempt.h"

#include "core/model/reply_text.h"
#include "core/prompt/language.h"
#include "core/solve/answer.h"
#include "core/solve/react.h"
#include "core/solve/react_text.h"

#include <QElapsedTimer>

namespace pal {
namespace {

Execution withoutReply(const ModelError& error) {
    return error.kind == ModelError::Kind::Cancelled
               ? Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("Stopped before the reply was whole."))
               : Execution::failed(Outcome::ModelError, "ModelError", error.message);
}

Execution wholeReply(const Attempt& attempt) {
    const QString words = withoutReasoning(attempt.reply.text).trimmed();
    if (attempt.reply.truncated) {
        return Execution::failed(
            Outcome::Truncated, "Truncated",
            QObject::tr("The reply was cut off at the limit of %1 tokens.").arg(attempt.request.sampling.maxTokens));
    }
    return words.isEmpty() ? Execution::failed(Outcome::NoAnswer, "NoAnswer", QObject::tr("The reply is empty."))
                           : Execution{.answer = words, .answerSource = "reply"};
}

std::optional<Execution> whyNotRunnable(const Attempt& attempt, const ExtractedProgram& program, Language language) {
    if (attempt.reply.truncated && !program.ended) {
        return Execution::failed(
            Outcome::Truncated, "Truncated",
            QObject::tr("The reply was cut off at the limit of %1 tokens before its program ended.")
                .arg(attempt.request.sampling.maxTokens));
    }
    if (program.text.isEmpty() && attempt.round > 0) {
        return Execution::failed(Outcome::NoProgram, "NoProgram",
                                 QObject::tr("The reply holds neither a Python program nor a “Final answer:”."));
    }
    if (program.text.isEmpty()) {
        return Execution::failed(Outcome::NoProgram, "NoProgram",
                                 QObject::tr("The reply holds no %1.").arg(programNoun(language)));
    }
    return std::nullopt;
}

} // namespace

Solution unasked(Solution solution, const Request& request, const Result<>& vetted) {
    solution.halted = !vetted;
    solution.attempts << Attempt{
        .request = request,
        .execution = vetted ? Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("Stopped before asking."))
                            : Execution::failed(Outcome::ModelError, contractError, vetted.error().message)};
    return solution;
}

ExtractedProgram programIn(const QString& reply, const Problem& problem) {
    return answersInProse(problem.method)    ? ExtractedProgram()
           : problem.method == Method::React ? readTurn(reply).program
                                             : extractProgram(reply, problem.leadIn);
}

QCoro::Task<Tried> tryOnce(Attempt attempt, const Problem& problem, Model& model, Sandbox& sandbox,
                           const SolveListener& listener, std::stop_token stop, std::shared_ptr<Notebook> notebook) {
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

    const TurnReply turn = attempt.round > 0 ? readTurn(attempt.reply.text) : TurnReply{attempt.reply.text};
    attempt.reply.truncated = attempt.reply.truncated && turn.text == attempt.reply.text;
    attempt.reply.text = turn.text;
    const ExtractedProgram program = programIn(attempt.reply.text, problem);
    attempt.program = program.text;
    if (!reply) {
        attempt.execution = withoutReply(reply.error());
    } else if (const Stage* stage = stageOf(attempt); stage != nullptr && stage->isWords) {
        attempt.execution = wholeReply(attempt);
    } else if (answersInProse(problem.method)) {
        attempt.execution =
            answerInProse(attempt.reply, attempt.request.sampling.maxTokens, problem.environment.format);
    } else if (turn.finalAnswer && !attempt.reply.truncated) {
        attempt.execution = {.answer = turn.finalAnswer, .answerSource = "reply"};
    } else if (const auto failed = whyNotRunnable(attempt, program, problem.environment.language)) {
        attempt.execution = *failed;
    } else {
        listener.onReplied(attempt);
        Job job = jobOf(attempt, problem.environment);
        job.trace = problem.trace;
        job.syntax = true;
        job.notebook = notebook;
        attempt.execution = co_await sandbox.run(job, stop);
    }
    const Terms terms = termsOf(problem);
    co_await enforceContract(attempt, terms, sandbox, stop);
    noteLastTurn(attempt, problem);
    attempt.hints = hintsAbout(attempt, attempt.request.question);

    const Tried tried{attempt, reply ? std::nullopt : std::optional(reply.error().kind)};
    if (tried.modelError != ModelError::Kind::OutOfReplies || (attempt.number == 1 && attempt.request.sample == 0)) {
        listener.onAttempted(attempt);
    }
    co_return tried;
}

} // namespace pal
