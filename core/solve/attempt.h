#pragma once

#include "core/solve/extract.h"
#include "core/solve/solve.h"

// What the methods are made of.
namespace pal {

struct Tried {
    Attempt attempt;
    std::optional<ModelError::Kind> modelError;
};

/// The contract was at fault, or its check was stopped.
Solution unasked(Solution solution, const Request& request, const Result<>& vetted);

/// As the problem's method reads a reply, or as much of one as has arrived.
ExtractedProgram programIn(const QString& reply, const Problem& problem);

/// Sends the attempt's request, and runs the program or reads the prose. The caller outlives it.
QCoro::Task<Tried> tryOnce(Attempt attempt, const Problem& problem, Model& model, Sandbox& sandbox,
                           const SolveListener& listener, std::stop_token stop,
                           std::shared_ptr<Notebook> notebook = {});

/// As solve(), for any method but a chain, with `first` as each sample's first attempt.
QCoro::Task<Solution> solveFrom(Attempt first, Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                                SolveListener listener, std::stop_token stop);

} // namespace pal
