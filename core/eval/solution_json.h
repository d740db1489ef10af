#pragma once

#include "core/prompt/template.h"
#include "core/solve/solution.h"

#include <QJsonObject>

// A solution as runs keep and export it: the JSON of `palwb ask`, without the prompts, which the template gives again.
namespace pal {

/// Of what a program printed, only the end is kept. Opening the row prints it all again.
constexpr qsizetype maxStoredOutputBytes = 64 << 10;

/// Without what is not stored, which can be large.
Solution keptOf(Solution solution);
QByteArray storedSolution(Solution solution);
Result<Solution> readSolution(const QByteArray& json);
/// An empty one for a row that has no solution yet.
Attempt decidingAttemptOf(const QByteArray& json);

std::optional<Outcome> outcomeNamed(const QString& name);

/// The inputs other than the question, and the way back.
QJsonObject furtherInputsOf(Inputs inputs);
Inputs inputsFrom(const QString& question, const QJsonObject& further);

} // namespace pal
