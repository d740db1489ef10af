#pragma once

#include <QString>

#include <gmpxx.h>
#include <optional>

namespace pal::answer {

/// English such as "two hundred and five", "three quarters", "one and a half" or "four point five".
std::optional<mpq_class> parseNumberWords(const QString& text);

/// Finds a run of such words.
QString numberWordsPattern();

} // namespace pal::answer
