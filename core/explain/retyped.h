#pragma once

#include "core/explain/what_if.h"

namespace pal {

/// The quantities that were given other values, if that is all that differs. `links` are those of `question`.
std::optional<QList<Change>> retypedQuantities(const QString& question, const QList<Link>& links, const QString& typed);

} // namespace pal
