#pragma once

#include "app/cli/options.h"

#include <QJsonObject>

namespace pal::cli {

/// Text for standard output. On a terminal, control characters in it are shown, not obeyed.
void print(std::string_view text);
void print(const QString& text);
/// An object or an array, on one line.
void printJson(const QJsonValue& json);
/// A line for standard error.
void say(const QString& line);
/// A line for standard error that the next replaces. Nothing unless that is a terminal.
void showProgress(const QString& line);

/// Its program or reply, its error and what it took, on standard error.
void sayAttempt(const Attempt& attempt, int samples);

void sayHints(const QList<Hint>& hints);

/// The answer on standard output; the error, and anything else worth knowing, on standard error.
void printResult(const Execution& execution, const Job& job);
/// Saves them if the options ask for that, and otherwise says how.
Result<> offerArtifacts(const QList<Artifact>& artifacts, const Options& options);

Status refuse(const Error& error);

} // namespace pal::cli
