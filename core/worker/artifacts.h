#pragma once

#include "core/protocol/job.h"
#include "core/worker/python.h"

// The figures and data frames that a program leaves.
namespace pal::worker {

/// Loads what gathering needs of a heavy library, which for matplotlib is the library itself.
void prepareArtifacts(std::string_view library);

/// How a stage words a data frame that it passes on. Null for any other value.
py::object tableSummary(py::handle answer);

/// Throws what drawing a figure raises. `answer` may be null.
std::vector<Artifact> gatherArtifacts(const Environment& environment, const std::vector<std::string>& preloaded,
                                      py::handle answer);

} // namespace pal::worker
