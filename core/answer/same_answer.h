#pragma once

#include <QString>

namespace pal {

/// Whether two answers say the same, however they are spelled. Their order does not matter.
bool sameAnswer(const QString& a, const QString& b);

} // namespace pal
