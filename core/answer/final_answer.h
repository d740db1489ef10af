#pragma once

#include <QString>

#include <optional>

namespace pal {

/// The answer that prose, Markdown or LaTeX comes to, as plain text: a number, a date, a choice, a list or a few words.
/// A hedge such as "18 or 20" comes back whole, and so matches no number. The caller removes reasoning tags first.
std::optional<QString> finalAnswerOf(const QString& prose);
/// The same for grading, where a number keeps the unit that follows it in words: "5 minutes".
std::optional<QString> finalAnswerWithUnitOf(const QString& prose);

/// What the last \boxed{} holds, as plain text.
std::optional<QString> boxedAnswerOf(const QString& prose);

} // namespace pal
