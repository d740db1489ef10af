#pragma once

#include "core/runner/sql/cell_types.h"

namespace pal::runner {

/// A name as SQL needs it: in quotation marks, unless it is a plain word.
std::string sqlName(const std::string& name);

/// Such as `sales(region TEXT, "unit price" REAL)`.
std::string tableDefinition(const std::string& name, const CsvText& text, const std::vector<ColumnType>& types);

} // namespace pal::runner
