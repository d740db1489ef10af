#pragma once

#include "core/solve/part.h"

// Chains: each stage is solved like any other problem, with the values of those before it.
namespace pal {

/// Fails for whatever would keep any stage from being asked.
Result<Problem> poseChain(const Template& source, const Inputs& inputs);

/// As vetContract, for each stage of a chain that may be null.
QCoro::Task<Result<>> vetStages(std::shared_ptr<const Chain> chain, Sandbox& sandbox, std::stop_token stop = {});

/// `settled` holds attempts of an earlier solution. The first stages that are still as they were then take those,
/// and neither ask nor run again.
QCoro::Task<Solution> solveChain(Problem problem, std::shared_ptr<Model> model, Sandbox& sandbox,
                                 SolveListener listener, std::stop_token stop, QList<Attempt> settled = {});

/// The type of error of a stage that cannot follow an edit without the model.
constexpr const char* needsModelError = "NeedsModel";

/// Goes on from a stage whose program was edited and has answered. Without a model, each later stage runs the last
/// program that it has among `known`, on the new values.
QCoro::Task<> followEdit(Attempt edited, QList<Attempt> known, std::shared_ptr<Model> model, Sandbox& sandbox,
                         SolveListener listener, std::stop_token stop);

} // namespace pal
