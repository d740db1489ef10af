#pragma once

#include "core/eval/plan.h"

namespace pal {

/// Model calls that the cache did not answer, and what they cost.
struct Bill {
    int calls = 0;
    std::optional<double> dollars; ///< Nothing without a price; in a budget, for no limit.
};

/// What to optimise, with which rows, and at what cost.
struct Goal {
    /// With fewer rows, the paired test could never rule out chance.
    static constexpr int leastRowsInPart = 6;
    static constexpr int mostExamples = 16;
    static constexpr int mostCalls = 1'000'000;

    RunSettings settings;
    QString datasetName;
    RowSource rows;       ///< Shared among the parts that have no rows of their own.
    RowSource validation; ///< May be empty, as may `test`.
    RowSource test;
    Bill budget{.calls = 300}; ///< For all of it, the final test included.
    int examples = 4;          ///< The most that a candidate adds.
    int testRows = 0;          ///< 0 for as many as suit the budget.
    int seed = 1;
    bool instructions = false; ///< Whether the model is also asked for advice to add to them.
    bool fresh = false;        ///< Starts anew, with the whole budget, where the same goal was left unfinished.
};

/// How a template fared on the validation rows that it was given.
struct Standing {
    QString title; ///< "Rows 3, 17 added"
    int rows = 0;
    int right = 0;
};

/// What the search came to. No test row has a part in it.
struct Pick {
    QString text;              ///< The new template; empty if nothing beat the original.
    QList<Standing> standings; ///< The original's first.
    qsizetype winner = 0;      ///< Among those.
    int trainingRows = 0;      ///< Those that were asked.
    int examplesFound = 0;
    int testRows = 0; ///< Those that the budget has room for.
    QStringList notes;
};

} // namespace pal
