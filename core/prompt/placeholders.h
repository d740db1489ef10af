#pragma once

#include <QMap>
#include <QStringList>

namespace pal {

struct Placeholder {
    qsizetype start = 0;
    qsizetype length = 0;
    QString name;
};

/// Each {name} and {{name}} among `names`. All other braces are plain text.
QList<Placeholder> findPlaceholders(const QString& text, const QStringList& names);

/// Fills them in one pass, so that a value is never itself searched.
QString fillPlaceholders(const QString& text, const QMap<QString, QString>& values);

} // namespace pal
