#pragma once

#include "core/eval/comparison.h"
#include "core/optimise/goal.h"

// A search for better examples and instructions. docs/optimising.md describes it.
namespace pal {

namespace optimising {
class Ledger;
struct Split;
} // namespace optimising

/// A goal that is known to be usable, and the sole right to pursue it, which ends with the last copy.
struct Pursuit {
    Goal goal;
    std::shared_ptr<const optimising::Split> split;
    std::shared_ptr<optimising::Ledger> ledger;
    std::optional<Bill> paidBefore; ///< If it goes on with one that was left unfinished.
};

/// Checks the template, the model, the rows and the budget. It asks no model.
QCoro::Task<Result<Pursuit>> startOptimising(RunStore store, Goal goal, Watch watch = {});

struct Optimising {
    int jobs = 0; ///< 0 for the model's default.
    std::stop_token cancel;
    /// Called on this thread.
    std::function<void(const QString& doing, const Bill& paid)> onProgress = [](const QString&, const Bill&) {};
};

struct Optimised {
    Pick pick;
    std::optional<Comparison> test; ///< Of two stored runs. Nothing if nothing beat the original.
    Bill paid;
    Bill budget;
};

/// Searches, and tests what it picked. After an error, being cancelled included, the same goal goes on from there.
/// It needs this thread's event loop, and never blocks it.
QCoro::Task<Result<Optimised>> optimise(RunStore store, Pursuit pursuit, Optimising how);

/// NAME-optimised.pal in that folder, with a number if that is taken.
QString proposedPath(const QString& folder, const QString& templateName);
/// An error if the file is there already, or cannot be made.
Result<> checkNewTemplate(const QString& path);
/// It never replaces a file.
Result<> writeNewTemplate(const QString& path, const QString& text);

} // namespace pal
