#pragma once

#include <QStringList>

// Prompts and replies mix Python with prose, and the Python may be broken, so no parser can tell them apart.
namespace pal {

enum class LineKind : std::uint8_t {
    Blank,
    Comment,
    Statement,    ///< It starts as only code does: an assignment, a call, `def`, `for x in`, ...
    Continuation, ///< Inside a bracket, string or block that code has opened.
    Prose,
    Unclear, ///< A bare name or number, which could be either.
};

QList<LineKind> classifyLines(const QStringList& lines);

/// Splits at LF, CRLF or CR.
QStringList splitLines(QString text);
qsizetype indentOf(const QString& line);
bool isFence(const QString& line);

} // namespace pal
