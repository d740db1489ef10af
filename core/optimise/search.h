#pragma once

#include "core/optimise/ledger.h"
#include "core/optimise/split.h"

namespace pal::optimising {

struct SearchJob {
    Goal goal;
    Portion training;
    Portion validation;
    int testRows = 0; ///< How many there are. The search is never given them.
    std::shared_ptr<Ledger> ledger;
    int jobs = 1;
    std::stop_token stop;
    /// Hears what is being done, again after each row.
    std::function<void(const QString&)> onProgress;
};

/// The fewest rows that must be asked to come to any result, the test's included.
int leastRowsFor(const Goal& goal);

/// The same replies lead to the same pick, so a search that was stopped retraces its way through the cache, at no cost.
QCoro::Task<Result<Pick>> search(SearchJob job);

} // namespace pal::optimising
