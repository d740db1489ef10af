#pragma once

#include "core/access/access.h"

namespace pal {

/// For the model: a line for each table that SQL finds in the attached files, such as `sales(region TEXT, units
/// INTEGER)`. A CSV file's types are judged by its start.
QStringList sqlTableLines(const Access& access);

} // namespace pal
