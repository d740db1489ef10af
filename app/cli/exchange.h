#pragma once

#include "app/cli/command_line.h"

namespace pal::cli {

void addImportAndExport(CLI::App& app, Options& options);

} // namespace pal::cli
