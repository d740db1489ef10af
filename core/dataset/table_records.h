#pragma once

#include "core/dataset/records.h"

namespace pal::dataset {

struct TextFile;

/// Each finds the header below any title, and takes the delimiter or the sheet that gives the most usual one.
Result<std::unique_ptr<Records>> openDelimited(const TextFile& file, const Mapping& mapping);
Result<std::unique_ptr<Records>> openWorkbook(const QString& path, const Mapping& mapping, const std::stop_token& stop);

} // namespace pal::dataset
