#pragma once

#include "core/html/page.h"
#include "core/protocol/job.h"

namespace pal::handout {

/// Each figure, and the first rows of each table.
void writeArtifacts(Page& page, const QList<Artifact>& artifacts);

} // namespace pal::handout
