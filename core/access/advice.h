#pragma once

#include "core/access/access.h"

namespace pal {

/// What to add to a program's error: what there is in place of what it wanted, and how the user can grant that.
/// Empty if the error has nothing to do with access.
QString adviceOn(const QString& type, const QString& message, const Environment& environment, const Access& access);

} // namespace pal
