#pragma once

#include "app/cli/run_commands.h"
#include "core/eval/comparison.h"
#include "core/eval/plan.h"
#include "core/eval/variant_run.h"

#include <QJsonObject>

// The steps that the subcommands for runs share.
namespace pal::cli {

Result<Run> chosenRun(const RunStore& store, const std::string& word);
Result<QList<RunId>> chosenRuns(const RunStore& store, const RunOptions& more);
/// The text of --check, if that was given.
Result<std::optional<QString>> chosenCheck(const RunOptions& more);
/// One template and one model.
Result<RunSettings> chosenSettings(const Options& options, const RunOptions& more);
/// Those settings with each --ablate.
Result<QList<RunSettings>> eachAblation(const RunSettings& settings, const RunOptions& more);
/// Says the change's notes.
Result<RunSettings> withAlterations(const RunSettings& settings, const QList<Alteration>& alterations);

/// Finds an --out that cannot be written, or that is one of the inputs, before anything is paid for.
Result<> checkOuts(const RunOptions& more, QStringList inputs = {});
Result<> writeOuts(const RunStore& store, const QList<RunId>& ids, const RunOptions& more);

/// Downloads a local model that is not here yet.
Result<> fetchIfMissing(const ModelChoice& model);
/// Shows each line in place of the last. In a log, where a line cannot be replaced, there is one every half minute.
std::function<void(const QString&)> progressTeller();
/// Shows its progress, and is stopped by Ctrl+C.
Watch watching(const QString& activity);
/// Says why, and gives the status: work that was stopped is not bad usage.
Status giveUp(const Error& error);

/// Drives the runs with their progress shown, and concludes.
Status drive(const RunStore& store, const Result<QList<Claim>>& claims, const Options& options, const RunOptions& more,
             RunId baseline = 0);
/// Names the run, writes each --out, prints the result, and gives the exit status. With a baseline, the result is each
/// run's comparison with that.
Status conclude(const RunStore& store, const QList<RunId>& ids, const Options& options, const RunOptions& more,
                RunId baseline = 0);
/// As `compare --json` prints it.
Result<QJsonObject> comparisonJson(const RunStore& store, const Comparison& comparison);
/// Of each run with the one before them. In JSON, several make an array.
Result<> printComparisons(const RunStore& store, RunId before, const QList<RunId>& after, bool asJson,
                          bool withPrograms = false);

} // namespace pal::cli
