#pragma once

#include "core/base/result.h"

namespace pal {

/// The question with large, awkward numbers for its quantities. They keep their order of size, and equal ones stay
/// equal. Shares, dates and facts such as "7 days a week" stay. The same seed gives the same question.
/// Given its own result, it gives larger numbers again, up to 15 digits.
Result<QString> withBiggerNumbers(const QString& question, quint32 seed);

} // namespace pal
