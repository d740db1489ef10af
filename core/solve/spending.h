#pragma once

#include "core/solve/solution.h"

namespace pal {

/// Tokens, time and cost, as far as they are known: "412 tokens in, 38 out", "1.2 s", "$0.0003".
QStringList describeSpending(const Attempt& attempt);
/// The same for all of them together, and how many they are.
QStringList describeSpending(const QList<Attempt>& attempts);

/// Such as "412 of 4,096 tokens" or "430 tokens (an estimate)".
QString describeSize(const PromptSize& size);

} // namespace pal
