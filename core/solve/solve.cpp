#include "core/solve/solve.h"

#include "core/sandbox/notebook.h"
#include "core/solve/answer.h"
#include "core/solve/attempt.h"
#include "core/solve/chain.h"
#include "core/solve/grounding.h"
#include "core/solve/react.h"
#include "core/solve/react_text.h"
#include "core/solve/repair.h"
#include "core/solve/vote.h"

#include <QSet>

namespace pal {
namespace {

Sampling samplingOf(const Template& source) {
    QStringList stops = source.stops.value_or(QStringList());
    if (source.method == Method::React) {
        stops.prepend(QString('\n') + observationLabel);
        stops.removeDuplicates();
    }
    return {source.samplingTemperature(),   source.maxTokens, stops, source.raw,
            !answersInProse(source.method), shapeOf(source)};
}

/// `hinted` holds the samples that have seen their hints once, and may now stand by their programs.
std::optional<Attempt> nextRepair(const Attempt& attempt, const Problem& problem, QSet<int>& hinted) {
    Attempt next{.number = attempt.number + 1, .stage = attempt.stage, .part = attempt.part};
    if (attempt.number >= problem.attempts) {
        return std::nullopt;
    }
    if (isRepairable(attempt.execution)) {
        next.request = repairRequest(attempt, problem.repairWording, problem.method, problem.environment.language);
    } else if (problem.repairHints && !attempt.hints.isEmpty() && !hinted.contains(attempt.request.sample)) {
        hinted.insert(attempt.request.sample);
        next.request = hintsRequest(attempt);
    } else {
        return std::nullopt;
    }
    return next;
}

} // namespace

Result<Problem> poseProblem(const Template& source, const Inputs& inputs) {
    if (source.chain) {
        return poseChain(source, inputs);
    }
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
    if (source.chain) {
        return draftRequest(source.chain->stages.first().source, inputs);
    }
    Inputs known = completeInputs(source, inputs);
    known.removeIf([](const Inputs::iterator& input) { return input->isEmpty(); });
    return {filledTurns(source, withGrounding(source, known)), samplingOf(source), known.value("question")};
}

QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox, SolveListener listener,
                            std::stop_token stop) {
    return problem.chain ? solveChain(problem, model, sandbox, listener, stop)
                         : solveFrom({.request = problem.request}, problem, model, sandbox, listener, stop);
}

QCoro::Task<Solution> solveFrom(Attempt first, Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                                SolveListener listener, std::stop_token stop) {
    Solution solution{problem.request.question, model->name()};
    const Result<> vetted = co_await vetContract(problem.contract, sandbox, stop);
    if (!vetted || (problem.contract && stop.stop_requested())) {
        co_return unasked(solution, problem.request, vetted);
    }
    if (!answersInProse(problem.method) && problem.environment.language == Language::Python && !stop.stop_requested()) {
        sandbox.warmUp();
    }
    const bool takesTurns = problem.method == Method::React;
    QList<Attempt> round(problem.samples, takesTurns ? firstTurn(first, problem) : first);
    QList<std::shared_ptr<Notebook>> notebooks;
    for (int sample = 0; Attempt & attempt : round) {
        attempt.request.sample = sample++;
        notebooks << (takesTurns ? std::make_shared<Notebook>() : nullptr);
    }
    QSet<int> hinted;
    // Samples go on together in rounds, so that their replies have one order, whichever comes first.
    for (int turn = first.request.turn; !round.isEmpty() && !solution.halted;) {
        std::vector<QCoro::Task<Tried>> tries;
        for (Attempt& attempt : std::exchange(round, {})) {
            attempt.request.turn = turn++;
            tries.push_back(
                tryOnce(attempt, problem, *model, sandbox, listener, stop, notebooks[attempt.request.sample]));
        }
        for (QCoro::Task<Tried>& task : tries) {
            const auto [attempt, modelError] = co_await task;
            if (modelError == ModelError::Kind::OutOfReplies && !solution.attempts.isEmpty()) {
                continue;
            }
            solution.attempts.append(attempt);
            solution.halted = solution.halted || modelError == ModelError::Kind::Halting;
            if (const auto next = takesTurns ? nextTurn(attempt, problem) : nextRepair(attempt, problem, hinted)) {
                round.append(*next);
            }
        }
    }
    // After a stop the sandbox may be gone, and the notebooks end their own workers.
    for (qsizetype at = 0; takesTurns && !stop.stop_requested() && at < notebooks.size(); ++at) {
        sandbox.close(*notebooks[at]);
    }
    countVotes(solution, problem.samples);
    co_return solution;
}

} // namespace pal
