#pragma once

#include "app/cli/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

// The pieces that subcommands are declared with. CLI11 is slow to compile, so few files include this.
namespace pal::cli {

/// Unlike CLI::Range, it refuses "nan" and says what it wants in plain words.
CLI::Validator between(double least, double most);

CLI::App& addCommand(CLI::App& app, Options& options, const Command& command, const char* name, const char* purpose,
                     const std::string& example);
void addTemplate(CLI::App& command, Options& options);
/// The model, and how it is asked.
void addModel(CLI::App& command, Options& options);
void addLimits(CLI::App& command, Options& options);
void addModelsCommands(CLI::App& app, Options& options);

} // namespace pal::cli
