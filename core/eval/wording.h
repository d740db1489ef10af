#pragma once

#include "core/eval/estimate.h"

// Runs in words, the same in the window, the terminal and reports. All of it is plain text.
namespace pal {

QString verdictTitle(Verdict verdict);
/// "Off by a power of ten", "NameError", ...
QString causeTitle(const QString& cause);
/// "A number is left out", "No hint", ...
QString hintGroupTitle(const QString& kind);
/// "running", "paused", ...; also its spelling in JSON.
QString stateName(RunState state);

/// "math v2"
QString versionTitle(const Run& run);
/// "Run 7: math v2, local, gsm8k", with its name, and what part of the data set it holds.
QString runTitle(const Run& run);

/// "71.7%"
QString percentText(double fraction);
/// "71.7% (68.1% to 75.1%)", or a dash.
QString accuracyText(const std::optional<Proportion>& accuracy);
QString dollarsText(double dollars);
/// "4.2 s", "3 min 10 s", "2 h 5 min"
QString durationText(double seconds);
QString countText(qint64 count);

struct Fact {
    QString name;
    QString value;
};
/// Accuracy, first-attempt accuracy, what is left out, tokens, cost and time: those that apply.
QList<Fact> factsOf(const Run& run);

/// One sentence.
QString estimateText(const Estimate& estimate);

} // namespace pal
