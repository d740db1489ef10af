#pragma once

#include <QString>

#include <gmpxx.h>
#include <optional>

namespace pal::answer {

/// The value of a closed form with a root, a power or π, as sympy and LaTeX write it: 3*sqrt(2)/2, 2^10, 5π.
/// Plain arithmetic has none here, since 10-15 may be a range and 2021-04-30 is a date.
std::optional<mpq_class> evaluate(const QString& text);

/// The exact value of digits, brackets and + - * / ^. None past 1,000 characters, for a power of more than 2,000 bits,
/// or for a root.
std::optional<mpq_class> calculate(QStringView arithmetic);

} // namespace pal::answer
