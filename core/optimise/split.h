#pragma once

#include "core/eval/result_table.h"
#include "core/optimise/goal.h"

namespace pal::optimising {

/// Rows with the user's marks on their labels.
using Portion = QList<StoredRow>;

/// No question is in two parts. Each is in the seed's order, so that its first rows are a fair sample of it.
struct Split {
    Portion training;
    Portion validation;
    Portion test;
    QStringList notes; ///< Which rows were left out.
    QByteArray digest; ///< Differs if any row or label does.
};

/// An order that the seed alone decides, on any machine.
QByteArray placeInOrder(int seed, const QString& text);

/// Reads the goal's rows, and their marks from runs.db. It refuses rows that cannot be graded, or are too few.
Result<Split> splitRows(Transaction& sql, const Goal& goal, const Template& source, const Watch& watch);

} // namespace pal::optimising
