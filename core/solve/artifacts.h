#pragma once

#include "core/base/result.h"
#include "core/solve/solution.h"

namespace pal {

/// The figures and tables of the work that led to the result, over all of its turns and stages.
/// Figures come first. Of tables with one name, the last stands.
QList<Artifact> artifactsOf(const Solution& solution);

/// Writes each to a PNG or CSV file in the folder, which is made if need be, and returns the paths.
Result<QStringList> saveArtifacts(const QList<Artifact>& artifacts, const QString& folder);

} // namespace pal
