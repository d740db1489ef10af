#pragma once

#include "core/explain/hint.h"
#include "core/sandbox/execution.h"

namespace pal {

/// Why the answer may be wrong, the best reason first. None for a run that gave no answer or kept no syntax tree.
QList<Hint> findHints(const QString& question, const QString& program, const Execution& execution);

/// One a line, as a person or a model should read them.
QString describeHints(const QList<Hint>& hints);

/// A few words for a kind of hint, to head a group of rows: "A number is left out".
QString hintTitle(const QString& kind);

} // namespace pal
