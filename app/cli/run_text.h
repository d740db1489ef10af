#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"
#include "core/solve/diff.h"

// Runs on standard output.
namespace pal::cli {

/// In columns. Those named by their index are aligned to the right.
void printTable(const QList<QStringList>& rows, const QList<int>& rightAligned = {}, const QString& indent = {});

/// Each one's score, causes of failure and hints, and for several a table of them all.
void printRuns(const QList<Run>& runs);
void printRunTable(const QList<Run>& runs);

/// Each line after its + or -.
QString diffText(const QList<DiffLine>& lines);
/// On one line.
QString shortened(const QString& text, qsizetype width);
/// The program, or else the reply, indented.
QString workOf(const Attempt& attempt);

} // namespace pal::cli
