#pragma once

#include "app/cli/options.h"

namespace pal::cli {

Status check(const Options& options);
Status debugProgram(const Options& options);
Status doctor(const Options& options);
Status exec(const Options& options);
Status history(const Options& options);
Status render(const Options& options);
Status versions(const Options& options);

} // namespace pal::cli
