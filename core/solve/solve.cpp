#include "core/solve/solve.h"

#include "core/solve/extract.h"
#include "core/solve/repair.h"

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

Result<Problem> poseProblem(const Template& source, Inputs inputs) {
    inputs["question"] = inputs["question"].trimmed();
    return render(source, inputs).map([&](const QList<Message>& messages) {
        const Sampling sampling{source.temperature, source.maxTokens, source.stops.value_or(QStringList())};
        return Problem{.request = {messages, sampling, inputs.value("question")},
                       .leadIn = leadInOf(source, inputs),
                       .environment = source.environment,
                       .repairWording = source.repair,
                       .attempts = source.attempts};
    });
}

QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox, SolveListener listener,
                            std::stop_token stop) {
    Solution solution{problem.request.question, model->name()};
    sandbox.warmUp();
    for (Request request = problem.request;;) {
        Attempt attempt{request};
        ReplyListener keepingText = listener.reply;
        keepingText.onText = [&](const QString& text) {
            attempt.reply.text = text;
            listener.reply.onText(text);
        };
        listener.onAsked(request);
        QElapsedTimer clock;
        clock.start();
        ModelResult reply = co_await model->complete(request, keepingText, stop);
        if (stop.stop_requested()) {
            reply = tl::unexpected(ModelError{ModelError::Kind::Cancelled});
        }
        attempt.modelSeconds = static_cast<double>(clock.elapsed()) / 1000;
        if (!reply && reply.error().kind == ModelError::Kind::OutOfReplies && !solution.attempts.isEmpty()) {
            break;
        }

        solution.halted = !reply && reply.error().kind == ModelError::Kind::Halting;
        attempt.reply = reply.value_or(attempt.reply);
        const ExtractedProgram program = extractProgram(attempt.reply.text, problem.leadIn);
        attempt.program = program.text;
        if (const auto failed = reply ? whyNotRunnable(attempt, program) : withoutReply(reply.error())) {
            attempt.execution = *failed;
        } else {
            listener.onReplied(attempt);
            const Job job{program.text.toStdString(), problem.environment, problem.trace};
            attempt.execution = co_await sandbox.run(job, stop);
        }
        solution.attempts.append(attempt);
        listener.onAttempted(attempt);

        if (!isRepairable(attempt.execution) || solution.attempts.size() >= problem.attempts) {
            break;
        }
        request = repairRequest(attempt, problem.repairWording);
    }
    co_return solution;
}

} // namespace pal
