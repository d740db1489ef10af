#pragma once

#include "core/eval/run_store.h"
#include "core/solve/diff.h"

namespace pal {

/// One question's row number in each run. RunStore::row() gives either's program.
struct RowPair {
    int before = 0;
    int after = 0;
};

/// Rows are paired by their question, and count only where both runs scored them.
struct Comparison {
    Run before;
    Run after;
    QList<DiffLine> templateDiff; ///< Empty if the texts are the same.
    QList<RowPair> fixed;
    QList<RowPair> broken;
    int bothRight = 0;
    int bothWrong = 0;
    double chance = 1;  ///< The p-value of the paired test.
    QString conclusion; ///< "+9, -6: could be chance"
    QString reasoning;  ///< A sentence on what that rests on.
    QStringList notes;  ///< What else differs, or limits the comparison.

    [[nodiscard]] bool isLikelyChance() const { return chance >= 0.05; }
    [[nodiscard]] int paired() const { return bothRight + bothWrong + static_cast<int>(fixed.size() + broken.size()); }
};

QCoro::Task<Result<Comparison>> compareRuns(const RunStore& store, RunId before, RunId after);

} // namespace pal
