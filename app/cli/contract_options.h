#pragma once

#include "app/cli/options.h"

namespace pal::cli {

/// Applies --schema and --schema-mode to a template's text, and refuses a schema or an assertion that cannot be used.
Result<QString> withChosenContract(const QString& templateText, const Options& options);

} // namespace pal::cli
