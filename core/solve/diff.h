#pragma once

#include <QStringList>

namespace pal {

struct DiffLine {
    enum class Change : std::uint8_t { Same, Removed, Added };
    Change change = Change::Same;
    QString text;

    bool operator==(const DiffLine&) const = default;
};

QList<DiffLine> diffLines(const QString& before, const QString& after);

} // namespace pal
