#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace pal {

struct Placeholder {
    qsizetype start = 0;
    qsizetype length = 0;
    QString name;
};

/// Each {name} and {{name}} among `names`. All other braces are plain text.
QList<Placeholder> findPlaceholders(const QString& text, const QStringList& names);

/// What was probably meant for {question}, such as {Question} or {input}.
std::optional<Placeholder> nearMissOfQuestion(const QString& line);

/// Fills them in one pass, so that a value is never itself searched.
QString fillPlaceholders(const QString& text, const QMap<QString, QString>& values);

} // namespace pal
