#pragma once

#include "app/cli/options.h"

namespace CLI {
class App;
}

namespace pal::cli {

struct ExplainOptions {
    std::string against;
    std::vector<std::string> changes;
    std::string sweep;
};

Status explainProgram(const Options& options, const ExplainOptions& asked);

void addExplain(CLI::App& app, Options& options);

} // namespace pal::cli
