#pragma once

#include "core/solve/solution.h"

#include <QJsonObject>

#include <iosfwd>

// The JSON that scripts rely on, one value on one line.
namespace pal {

/// With a trace, its steps are written as they are read, so any number of them fit in memory.
void writeJson(std::ostream& out, const Execution& execution, const QList<Hint>& hints = {},
               const QJsonObject& extra = {});
/// `extra` holds further members, such as a grade.
void writeJson(std::ostream& out, const Solution& solution, const QJsonObject& extra = {});
/// Without its requests, and with what reading it back needs: `truncated` and `deciding`.
QByteArray jsonToStore(const Solution& solution);
void writeJson(std::ostream& out, const Request& request);

} // namespace pal
