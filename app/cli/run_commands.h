#pragma once

#include "app/cli/options.h"

namespace CLI {
class App;
}

namespace pal::cli {

/// What the subcommands for data set runs take, beyond Options.
struct RunOptions {
    std::vector<std::string> runs; ///< Ids, names or files.
    std::vector<std::string> templates;
    std::vector<std::string> models;
    std::vector<std::string> baseUrls;
    std::vector<std::string> columns;
    std::vector<std::string> outs;
    std::vector<std::string> ablations;
    std::optional<std::string> check;
    std::optional<double> minAccuracy;
    std::string name;
    std::string shard = "1/1";
    int jobs = 0;
    int limit = 0;
    bool skipBadRows = false;
    bool estimate = false;
    bool fresh = false;
    bool all = false;

    int row = 0;
    std::vector<std::string> verdicts;
    std::string cause;
    std::string hint;
    std::string search;
    int order = 0;
    bool descending = false;
    std::string label;
    bool doubtful = false;
    bool reset = false;

    std::string validation;
    std::string test;
    std::optional<std::string> newTemplate;
    std::optional<int> budget;
    std::optional<double> maxCost;
    std::optional<int> examples;
    int testRows = 0;
    int seed = 1;
    bool instructions = false;
};

/// Declares eval, compare, merge, ablate, optimize and runs.
void addRunCommands(CLI::App& app, Options& options);

Status evaluate(const Options& options, const RunOptions& more);
Status compare(const Options& options, const RunOptions& more);
Status merge(const Options& options, const RunOptions& more);
Status ablate(const Options& options, const RunOptions& more);
Status optimize(const Options& options, const RunOptions& more);

Status listRuns(const Options& options, const RunOptions& more);
Status showRun(const Options& options, const RunOptions& more);
Status showRows(const Options& options, const RunOptions& more);
Status showTemplate(const Options& options, const RunOptions& more);

Status exportRun(const Options& options, const RunOptions& more);
Status nameRun(const Options& options, const RunOptions& more);
Status deleteRuns(const Options& options, const RunOptions& more);
Status label(const Options& options, const RunOptions& more);
Status regrade(const Options& options, const RunOptions& more);
Status resume(const Options& options, const RunOptions& more);
Status rerun(const Options& options, const RunOptions& more);
Status vary(const Options& options, const RunOptions& more);
Status importRun(const Options& options, const RunOptions& more);

} // namespace pal::cli
