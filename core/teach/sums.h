#pragma once

#include <QList>
#include <QString>

namespace pal {

/// A calculation in prose, worked out again. In a chain such as a = b = c, two neighbours share b.
struct Sum {
    qsizetype start = 0; ///< In the text as given.
    qsizetype length = 0;
    QString expression; ///< Plain text, as are the next two: "3 × 4".
    QString stated;
    QString right;
    bool isSlip = false;
};

/// The calculations in a chain of thought, in order. One that may be meant otherwise than it reads is left out.
/// Takes time in proportion to the text, and reads no further than the last sentence within 200,000 characters.
QList<Sum> checkSums(const QString& prose);

/// A sentence or two, which tell an error of arithmetic from one of reasoning.
QString describeSums(const QList<Sum>& sums);

} // namespace pal
