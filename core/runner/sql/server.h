#pragma once

#include "core/runner/attached.h"

namespace pal::runner {

/// The life of pal-sql. Returns its exit status.
int serveQueries(const std::vector<Attached>& files);

} // namespace pal::runner
