#pragma once

#include "app/cli/run_commands.h"
#include "core/eval/plan.h"

// A data set as the command line names it: a file, a public set, or - for standard input.
namespace pal::cli {

/// Read as --column, --limit and --skip-bad-rows say. `inputs` are the templates', beyond the question.
Result<RowSource> chosenRows(const QString& subject, const QStringList& inputs, const RunOptions& more);
QString datasetNameOf(const QString& subject);

} // namespace pal::cli
