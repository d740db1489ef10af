#pragma once

#include "core/model/open_model.h"
#include "core/solve/recording.h"

#include <variant>

namespace pal::cli {

/// Exit statuses.
enum Status : std::uint8_t { Success = 0, Failure = 1, BadUsage = 2 };

struct Options;
using Command = std::function<Status(const Options&)>;

/// What several subcommands share.
struct Options {
    Command command;
    std::string subject;  ///< The question, or the program's file.
    std::string question; ///< That a program answers.
    std::string templateName;
    std::vector<std::string> variables;
    std::string model = "local";
    std::string baseUrl;
    std::string saveFolder;
    std::optional<std::string> answerRule;
    std::optional<std::string> schema;
    std::optional<int> attempts;
    std::optional<int> turns;
    std::optional<int> samples;
    std::optional<double> temperature;
    std::optional<double> timeout;
    std::optional<int> memoryMb;
    std::optional<int> show; ///< A solution or version, by its number.
    std::optional<int> diff;
    std::optional<int> forget;
    int most = 20;
    bool curl = false;
    bool tokens = false;
    bool strict = false;
    bool noCache = false;
    bool repairHints = false;
    bool schemaMode = false;
    bool trace = false;
    bool json = false;
};

/// The options, or the status to exit with after help or a usage error has been printed.
std::variant<Options, Status> parseArguments(int count, char** arguments);

/// With the options that override its settings written into its header, so that the text alone records them.
Result<QString> chosenTemplateText(const Options& options);

struct Posed {
    Problem problem;
    Recording source;
};
/// The question and each --var. It may read standard input, so call it once.
Result<Inputs> chosenInputs(const Options& options);
Result<Posed> chosenProblem(const Options& options, const Inputs& inputs);
ModelChoice chosenModel(const Options& options);
/// The chosen program, under the chosen template's settings.
Result<Job> chosenJob(const Options& options);
Result<Job> chosenJob(const Options& options, const Template& source);

} // namespace pal::cli
