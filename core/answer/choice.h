#pragma once

#include "core/answer/label.h"

namespace pal::answer {

/// The letter, in lower case, of "(b)", "B", "option B" or "B) 15". Naming a second letter too is no choice.
std::optional<QChar> parseChoice(const QString& text);

/// The options that a question lists as (a) … (b) …, or on lines that start "A." or "A)".
QList<Choice> choicesIn(const QString& question);

} // namespace pal::answer
