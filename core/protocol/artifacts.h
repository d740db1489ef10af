#pragma once

#include "core/protocol/job.h"

namespace pal {

constexpr std::size_t maxArtifactsOfAKind = 8;
constexpr std::size_t maxArtifactBytes = 4 << 20;
constexpr std::size_t maxArtifactNameBytes = 400;
constexpr std::uint32_t maxFigurePixels = 2400; ///< Each way.
constexpr std::size_t maxShownRows = 1000;

/// A stage's answer, if that is a data frame, comes whole under this name.
constexpr const char* passedTableName = "answer";
constexpr std::size_t maxPassedTableBytes = 64 << 20;
/// With it comes a table of its columns and their types.
constexpr const char* passedTypesName = "answer's columns";

/// Whether they keep those limits, and each figure is a PNG.
bool arePlausible(const std::vector<Artifact>& artifacts);

/// Whether Python code looks as if it needs matplotlib, by name or through pandas.
bool drawsFigures(std::string_view code);

} // namespace pal
