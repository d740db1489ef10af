#pragma once

#include "core/answer/match.h"

namespace pal::answer {

struct ContentMatch {
    Match match;
    bool isCertain = false; ///< Neither text can have been meant as anything but a document.
};

/// Compares two documents by what they hold, whatever their layout, and names the first path at which they differ.
/// JSON, YAML and CSV can stand for each other. Nothing if the two are not documents.
std::optional<ContentMatch> matchContent(const QString& answer, const QString& expected, MatchRules rules);

/// On one line, in a form that still matches it.
QString onOneLine(const QString& answer);

} // namespace pal::answer
