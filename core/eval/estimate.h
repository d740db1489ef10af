#pragma once

#include "core/eval/plan.h"

namespace pal {

/// What a run may take if no reply is cached.
struct Estimate {
    RunSettings settings;
    int rows = 0;
    qint64 requests = 0;
    qint64 promptTokens = 0;
    qint64 replyTokens = 0;
    std::optional<double> dollars;     ///< Nothing without a price.
    std::optional<double> mostDollars; ///< If every attempt were needed, and every reply reached the token limit.
    std::optional<double> seconds;     ///< Nothing until this model has had a run.
    RunId basis = 0;                   ///< The run whose replies it goes by; without one, the template's examples.
};

/// One for each of the plan's runs. It stores nothing, and asks no model. `jobs` is as for driveRuns().
QCoro::Task<Result<QList<Estimate>>> estimateRuns(RunStore store, Plan plan, int jobs = 0, Watch watch = {});

} // namespace pal
