#pragma once

#include "core/prompt/template.h"

namespace pal {

/// How many lines the header takes, with both of its `---` lines. 0 without one; all of them if it is never closed.
qsizetype headerLength(const QStringList& lines);

/// Applies the header's settings, and returns its length.
Result<qsizetype> readHeader(const QStringList& lines, Template& target);

} // namespace pal
