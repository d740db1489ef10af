#pragma once

#include "core/answer/document/datum.h"
#include "core/base/result.h"
#include "core/protocol/job.h"

#include <array>

namespace pal {

constexpr std::size_t maxDocumentDepth = 64;
constexpr std::size_t maxDocumentValues = 5'000'000;

/// As a header spells them, in the order of Format. Each is also its files' ending.
inline constexpr std::array formatNames{"plain", "json", "xml", "yaml", "csv"};
QString formatName(Format format);

/// Reads the whole text strictly, and touches no file or network. A CSV table is a list of maps of text.
Result<Datum> readDocument(const QString& text, Format format);

} // namespace pal
