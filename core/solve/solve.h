#pragma once

#include "core/sandbox/sandbox.h"
#include "core/solve/lead_in.h"
#include "core/solve/solution.h"

namespace pal {

/// A template with its inputs filled in, ready to be solved.
struct Problem {
    Request request;
    LeadIn leadIn;
    Environment environment;
    QString repairWording;
    Method method = Method::Pal;
    AnswerType answerType = AnswerType::Any;
    int attempts = 1;
    int samples = 1;
    bool trace = false;
    bool repairHints = false;
    int maxTurns = 1;
    Inputs inputs;
    std::shared_ptr<const Contract> contract;
    std::shared_ptr<const Needs> needs;
    std::shared_ptr<const Chain> chain;
};

Result<Problem> poseProblem(const Template& source, const Inputs& inputs);

/// The first request as far as it is known. The placeholders of missing inputs stay as they are.
Request draftRequest(const Template& source, const Inputs& inputs);

struct SolveListener {
    /// An attempt begins. Several samples' replies arrive at once, so each has a listener of its own.
    std::function<ReplyListener(const Attempt&)> onAsked = [](const Attempt&) { return ReplyListener(); };
    /// The reply is whole, and its program is about to run.
    std::function<void(const Attempt&)> onReplied = [](const Attempt&) {};
    std::function<void(const Attempt&)> onAttempted = [](const Attempt&) {};
};

/// For each sample: asks, runs the program or reads the prose, and on failure asks for a repair. Then the samples vote.
/// Failure and stopping are outcomes.
QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                            SolveListener listener = {}, std::stop_token stop = {});

} // namespace pal
