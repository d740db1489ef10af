#pragma once

#include "core/runner/attached.h"

namespace pal::runner {

/// The life of pal-shell. Returns its exit status.
int serveScripts(const std::vector<Attached>& files);

} // namespace pal::runner
