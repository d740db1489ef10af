#pragma once

#include <QStringList>

namespace pal {

struct Fence {
    QString language; ///< In lower case; empty when none is given.
    QString code;
    QString lineBefore; ///< The last text above it, such as "Output:".
    bool closed = false;
};

struct FencedText {
    QList<Fence> fences;
    QStringList linesOutside;
};

/// Whether a line says that what follows is a program's output.
bool announcesOutput(const QString& line);

/// Reads a reply as Markdown, forgiving the ways in which models misplace fences.
FencedText readFences(const QString& markdown);

} // namespace pal
