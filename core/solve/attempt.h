#pragma once

#include "core/solve/extract.h"
#include "core/solve/solve.h"

// What the methods are made of.
namespace pal {

struct Tried {
    Attempt attempt;
    std::optional<ModelError::Kind> modelError;
};

/// As the problem's method reads a reply, or as much of one as has arrived.
ExtractedProgram programIn(const QString& reply, const Problem& problem);

/// Sends the attempt's request, and runs the program or reads the prose. The caller outlives it.
QCoro::Task<Tried> tryOnce(Attempt attempt, const Problem& problem, Model& model, Sandbox& sandbox,
                           const SolveListener& listener, std::stop_token stop,
                           std::shared_ptr<Notebook> notebook = {});

} // namespace pal
