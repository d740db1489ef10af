#pragma once

#include <QString>

#include <optional>

namespace pal::answer {

struct Match {
    bool same = false;
    QString how; ///< What was compared with what, as a sentence.
};

struct MatchRules {
    bool dayFirst = false;
    bool exact = false; ///< Numbers get no tolerance.
};

/// Compares as what `expected` is: a number, date, time, truth value, collection or text. An answer that is not
/// plainly of that kind is read as prose.
Match match(const QString& answer, const QString& expected, MatchRules rules = {});

/// The same for two values that are neither collections nor prose.
bool sameScalar(const QString& answer, const QString& expected, MatchRules rules);

/// Without case, spacing, quotation marks, a leading article and a closing stop.
QString textKey(const QString& text);

std::optional<bool> parseTruth(const QString& text);

} // namespace pal::answer
