#pragma once

#include "core/sandbox/execution.h"

#include <QObject>

namespace pal {

/// Where a program's values first part from those of another way to the answer.
struct Divergence {
    enum class Verdict : std::uint8_t {
        Agrees,  ///< Both end in the same answer.
        Parts,   ///< They part at the places below.
        Unknown, ///< One of them holds no numbers to line up.
    };

    /// A step of the other way.
    struct Step {
        double value = 0;
        QString text;        ///< Its sentence, or its line of code.
        qsizetype start = 0; ///< Of that sentence in the text.
        qsizetype length = 0;
        int line = 0;      ///< In the text, or in the other program.
        int reachedOn = 0; ///< The program's line that comes to the same value; 0 if none does.
    };

    Verdict verdict = Verdict::Unknown;
    QString message; ///< The verdict in words, whichever it is.
    QList<Step> steps;
    qsizetype parting = -1;          ///< The first of `steps` that the program misses; -1 if it misses none.
    int line = 0;                    ///< Where the program goes another way; 0 unless they part.
    std::optional<std::size_t> step; ///< That place in the trace.
};

// Executions must be traced. These read up to 100,000 steps, so call them off the window's thread.

/// Against prose: a worked solution, with or without GSM8K's calculator notes, or a chain of thought.
Divergence firstDivergence(const Execution& execution, const QString& worked,
                           const QString& name = QObject::tr("the worked solution"));
/// Against another sample's run.
Divergence firstDivergence(const Execution& execution, const Execution& other);

} // namespace pal
