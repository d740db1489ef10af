#pragma once

#include <optional>

namespace pal {

/// From 0 to 1, with its 95% Clopper-Pearson interval.
struct Proportion {
    double value = 0;
    double low = 0;
    double high = 0;
};

std::optional<Proportion> proportionOf(int part, int whole);

/// How often chance alone would split the changed rows at least this unevenly: McNemar's exact test, two-sided.
double chanceOfSplit(int fixed, int broken);

} // namespace pal
