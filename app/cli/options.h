#pragma once

#include "core/solve/solve.h"

#include <variant>

namespace pal::cli {

/// Exit statuses.
enum Status : std::uint8_t { Success = 0, Failure = 1, BadUsage = 2 };

struct Options;
using Command = std::function<Status(const Options&)>;

/// What several subcommands share.
struct Options {
    Command command;
    std::string subject; ///< The question, or the program's file.
    std::string templateName;
    std::vector<std::string> variables;
    std::string model = "local";
    std::string baseUrl;
    std::optional<std::string> answerRule;
    std::optional<int> attempts;
    std::optional<double> temperature;
    std::optional<double> timeout;
    std::optional<int> memoryMb;
    bool trace = false;
    bool json = false;
};

/// The options, or the status to exit with after help or a usage error has been printed.
std::variant<Options, Status> parseArguments(int count, char** arguments);

/// The chosen template, filled in with the question and each --var.
Result<Problem> chosenProblem(const Options& options);
/// The chosen program, under the chosen template's settings.
Result<Job> chosenJob(const Options& options);

} // namespace pal::cli
