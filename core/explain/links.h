#pragma once

#include "core/base/result.h"
#include "core/sandbox/execution.h"

namespace pal {

/// A number in a program. Lines count from 1, and columns in UTF-8 bytes from 0.
struct Use {
    /// How it follows from the question's number.
    enum class Form : std::uint8_t {
        Linear,      ///< `offset + factor * number`: 15% as 15, 0.15 or 0.85, and 2 hours as 120.
        Reciprocal,  ///< The 2 of `x / 2`, for "half".
        Numerator,   ///< The 2 of `x * 2 / 3`, for "two thirds".
        Denominator, ///< Its 3.
        Folded,      ///< Worked out from this number and another before the program was written.
    };

    int line = 0;
    int column = 0;
    int endColumn = 0;
    Form form = Form::Linear;
    double factor = 1;
    double offset = 0;
    bool reachesAnswer = true;
};

/// A quantity in a question, such as "12", "a dozen", "half" or "15%", and the code that uses it.
struct Link {
    qsizetype start = 0; ///< In the question.
    qsizetype length = 0;
    QString text;
    double value = 0;   ///< 15 for "15%", and 0.5 for "half".
    bool minor = false; ///< A program can do without it: "one", "3rd", a month, a repeat.
    QList<Use> uses;    ///< Empty when the program never uses it.

    [[nodiscard]] bool reachesAnswer() const;
};

/// Every quantity in the question, in order. None has a use if the run kept no syntax tree.
QList<Link> findLinks(const QString& question, const QString& program, const Execution& execution);

/// The link that a user means by "12", "half" or "15%". Of several such, "12#2" is the second.
Result<Link> linkNamed(const QList<Link>& links, const QString& name);

/// The index of the link that covers a place in the question, or in the program; -1 if none does.
qsizetype linkAt(const QList<Link>& links, qsizetype position);
qsizetype linkAt(const QList<Link>& links, int line, int column);

} // namespace pal
