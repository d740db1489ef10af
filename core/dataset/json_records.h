#pragma once

#include "core/dataset/records.h"

namespace pal::dataset {

struct TextFile;

/// A value a line, values one after another, an array, or an object that holds such an array.
Result<std::unique_ptr<Records>> openJson(const TextFile& file);

} // namespace pal::dataset
