#pragma once

#include <QStringList>

namespace pal {

/// Puts `lines` in place of `count` lines from the index `first`.
struct LineEdit {
    qsizetype first = 0;
    qsizetype count = 0;
    QStringList lines;
};

/// Every other line keeps its bytes, line ending included. New lines end as the text's first does.
QString edited(const QString& text, const LineEdit& edit);

} // namespace pal
