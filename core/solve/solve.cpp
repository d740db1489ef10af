#include "core/solve/solve.h"

#include "core/solve/answer.h"
#include "core/solve/attempt.h"
#include "core/solve/grounding.h"
#include "core/solve/repair.h"
#include "core/solve/vote.h"

#include <QSet>

namespace pal {
namespace {

Sampling samplingOf(const Template& source) {
    return {source.samplingTemperature(), source.maxTokens, source.stops.value_or(QStringList()), source.raw,
            source.method == Method::Pal, shapeOf(source)};
}

/// The contract was at fault, or its check was stopped.
Solution unasked(Solution solution, const Request& request, const Result<>& vetted) {
    solution.halted = !vetted;
    solution.attempts << Attempt{
        .request = request,
        .execution = vetted ? Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("Stopped before asking."))
                            : Execution::failed(Outcome::ModelError, contractError, vetted.error().message)};
    return solution;
}

} // namespace

Result<Problem> poseProblem(const Template& source, const Inputs& inputs) {
    const Inputs whole = completeInputs(source, inputs);
    return render(source, withGrounding(source, whole)).map([&](const QList<Message>& messages) {
        return Problem{.request = {messages, samplingOf(source), whole.value("question")},
                       .leadIn = leadInOf(source, whole),
                       .environment = source.environment,
                       .repairWording = source.repair,
                       .method = source.method,
                       .answerType = source.answerType,
                       .attempts = source.attempts,
                       .samples = source.samples,
                       .repairHints = source.repairHints,
                       .maxTurns = source.maxTurns,
                       .inputs = whole,
                       .contract = source.contract,
                       .needs = source.needs,
                       .chain = source.chain};
    });
}

Request draftRequest(const Template& source, const Inputs& inputs) {
    Inputs known = completeInputs(source, inputs);
    known.removeIf([](const Inputs::iterator& input) { return input->isEmpty(); });
    return {filledTurns(source, withGrounding(source, known)), samplingOf(source), known.value("question")};
}

QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox, SolveListener listener,
                            std::stop_token stop) {
    Solution solution{problem.request.question, model->name()};
    const Result<> vetted = co_await vetContract(problem.contract, sandbox, stop);
    if (!vetted || (problem.contract && stop.stop_requested())) {
        co_return unasked(solution, problem.request, vetted);
    }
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
