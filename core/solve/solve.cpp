#include "core/solve/solve.h"

#include "core/explain/hints.h"
#include "core/solve/answer.h"
#include "core/solve/extract.h"
#include "core/solve/repair.h"
#include "core/solve/vote.h"

#include <QElapsedTimer>
#include <QSet>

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

Sampling samplingOf(const Template& source) {
    return {source.samplingTemperature(), source.maxTokens, source.stops.value_or(QStringList()), source.raw,
            source.method == Method::Pal};
}

struct Tried {
    Attempt attempt;
    std::optional<ModelError::Kind> modelError;
};

/// The caller outlives it.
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
        attempt.execution = answerInProse(attempt.reply, attempt.request.sampling.maxTokens);
    } else if (const auto failed = whyNotRunnable(attempt, program)) {
        attempt.execution = *failed;
    } else {
        listener.onReplied(attempt);
        const Job job{program.text.toStdString(), problem.environment, problem.trace, {}, true};
        attempt.execution = co_await sandbox.run(job, stop);
    }
    requireType(attempt.execution, problem.answerType);
    attempt.hints = findHints(attempt.request.question, attempt.program, attempt.execution);

    const Tried tried{attempt, reply ? std::nullopt : std::optional(reply.error().kind)};
    if (tried.modelError != ModelError::Kind::OutOfReplies || attempt.request.turn == 0) {
        listener.onAttempted(attempt);
    }
    co_return tried;
}

} // namespace

Result<Problem> poseProblem(const Template& source, const Inputs& inputs) {
    const Inputs whole = completeInputs(source, inputs);
    return render(source, whole).map([&](const QList<Message>& messages) {
        return Problem{.request = {messages, samplingOf(source), whole.value("question")},
                       .leadIn = leadInOf(source, whole),
                       .environment = source.environment,
                       .repairWording = source.repair,
                       .method = source.method,
                       .answerType = source.answerType,
                       .attempts = source.attempts,
                       .samples = source.samples,
                       .repairHints = source.repairHints};
    });
}

Request draftRequest(const Template& source, const Inputs& inputs) {
    Inputs known = completeInputs(source, inputs);
    known.removeIf([](const Inputs::iterator& input) { return input->isEmpty(); });
    return {filledTurns(source, known), samplingOf(source), known.value("question")};
}

QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox, SolveListener listener,
                            std::stop_token stop) {
    Solution solution{problem.request.question, model->name()};
    if (problem.method == Method::Pal) {
        sandbox.warmUp();
    }
    QList<Request> round(problem.samples, problem.request);
    for (int sample = 0; Request & request : round) {
        request.sample = sample++;
    }
    QSet<int> hinted; // A model that has seen its hints once may stand by its program.
    // Samples go on together in rounds, so that their replies have one order, whichever comes first.
    for (int number = 1, turn = 0; !round.isEmpty() && !solution.halted; ++number) {
        std::vector<QCoro::Task<Tried>> tries;
        for (Request& request : std::exchange(round, {})) {
            request.turn = turn++;
            tries.push_back(tryOnce({.request = request, .number = number}, problem, *model, sandbox, listener, stop));
        }
        for (QCoro::Task<Tried>& task : tries) {
            const auto [attempt, modelError] = co_await task;
            if (modelError == ModelError::Kind::OutOfReplies && !solution.attempts.isEmpty()) {
                continue;
            }
            solution.attempts.append(attempt);
            solution.halted = solution.halted || modelError == ModelError::Kind::Halting;
            if (isRepairable(attempt.execution) && number < problem.attempts) {
                round.append(repairRequest(attempt, problem.repairWording, problem.method));
            } else if (problem.repairHints && !attempt.hints.isEmpty() && number < problem.attempts &&
                       !hinted.contains(attempt.request.sample)) {
                hinted.insert(attempt.request.sample);
                round.append(hintsRequest(attempt));
            }
        }
    }
    countVotes(solution, problem.samples);
    co_return solution;
}

} // namespace pal
