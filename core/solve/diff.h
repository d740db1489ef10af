#pragma once

#include <QStringList>

namespace pal {

struct DiffLine {
    enum class Change : std::uint8_t { Same, Removed, Added };
    Change change = Change::Same;
    QString text;

    bool operator==(const DiffLine&) const = default;
};

/// Where changes span thousands of lines, that whole stretch is shown as replaced.
QList<DiffLine> diffLines(const QString& before, const QString& after);
/// With an ellipsis for each stretch that is far from any change.
QList<DiffLine> changesOnly(const QList<DiffLine>& lines);

} // namespace pal
