#pragma once

#include "core/optimise/optimise.h"

#include <QJsonObject>

// An optimisation in words, the same in the window and the terminal, and as JSON.
namespace pal {

/// "112 of 300 model calls, $0.04 of $1.00"
QString billText(const Bill& paid, const Bill& budget);

/// The result in one sentence.
QString headlineOf(const Optimised& result);
/// What it rests on, what it cost, and its notes: a paragraph each.
QStringList findingsOf(const Optimised& result);
/// "14 of 20"
QString scoreText(const Standing& standing);

QJsonObject toJson(const Bill& bill);
QJsonObject toJson(const Pick& pick);
Pick pickFromJson(const QJsonObject& json);

} // namespace pal
