#pragma once

#include "core/store/database.h"

namespace pal {

/// The tables of runs.db. docs/runs.md describes them.
const DatabaseFormat& runFormat();

} // namespace pal
