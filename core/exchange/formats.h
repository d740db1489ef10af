#pragma once

#include "core/exchange/draft.h"

namespace pal {
struct Template;
}

namespace pal::exchange {

Result<QList<Draft>> readPrompty(const QString& text, Sandbox& sandbox);
Result<QList<Draft>> readPython(const QString& text, Sandbox& sandbox);
Result<QList<Draft>> readDspy(const QString& text);

/// `settings` are those that the template's header sets.
Converted writePrompty(const Template& source, const QList<Setting>& settings);

} // namespace pal::exchange
