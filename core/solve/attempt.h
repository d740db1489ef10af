#pragma once

#include "core/solve/solve.h"

// What the methods are made of.
namespace pal {

struct Tried {
    Attempt attempt;
    std::optional<ModelError::Kind> modelError;
};

/// Sends the attempt's request, and runs the program or reads the prose. The caller outlives it.
QCoro::Task<Tried> tryOnce(Attempt attempt, const Problem& problem, Model& model, Sandbox& sandbox,
                           const SolveListener& listener, std::stop_token stop);

} // namespace pal
