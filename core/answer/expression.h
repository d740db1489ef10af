#pragma once

#include <QString>

#include <gmpxx.h>
#include <optional>

namespace pal::answer {

/// The value of a closed form with a root, a power or π, as sympy and LaTeX write it: 3*sqrt(2)/2, 2^10, 5π.
/// Plain arithmetic has none here, since 10-15 may be a range and 2021-04-30 is a date.
std::optional<mpq_class> evaluate(const QString& text);

} // namespace pal::answer
