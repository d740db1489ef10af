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
    int attempts = 1;
    bool trace = false;
};

Result<Problem> poseProblem(const Template& source, Inputs inputs);

struct SolveListener {
    std::function<void(const Request&)> onAsked = [](const Request&) {};
    ReplyListener reply;
    /// The reply is whole, and its program is about to run.
    std::function<void(const Attempt&)> onReplied = [](const Attempt&) {};
    std::function<void(const Attempt&)> onAttempted = [](const Attempt&) {};
};

/// PAL: asks for a program, runs it, and on failure asks for a repair. Failure and stopping are outcomes.
QCoro::Task<Solution> solve(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                            SolveListener listener = {}, std::stop_token stop = {});

} // namespace pal
