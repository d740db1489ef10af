#pragma once

#include "core/protocol/job.h"
#include "core/solve/fences.h"

// Telling SQL and bash from the prose round them.
namespace pal {

/// The fences that hold the program, as they should be run.
QList<Fence> fencesIn(Language language, const QList<Fence>& fences);
/// Code that stands in no fence: from its first line to the prose after it.
QStringList bareCodeIn(Language language, const QStringList& lines);

} // namespace pal
