#pragma once

#include <QString>

namespace pal {

/// Follows a reply line by line, to find where the model goes on from its program to what it imagines is printed.
/// It errs towards reading on: a missed end costs time, and a false one could cost part of the program.
class ProgramEnd {
public:
    /// Takes each line with its line break, and may also be shown the start of a line beforehand.
    bool isReachedAt(QStringView line);

private:
    bool isReachedAtFence(qsizetype marks, const QString& language);

    qsizetype m_openMarks = 0; ///< How many backticks opened the present fence.
    bool m_inPython = false;
    bool m_programClosed = false;
    bool m_outputAnnounced = false;
};

} // namespace pal
