#pragma once

#include <QRegularExpression>

namespace pal::exchange {

/// Matches a line that starts a message in Prompty, capturing its `role` and any `attributes`.
QRegularExpressionMatch matchPromptyRole(const QString& line);

/// Prompty drops the line breaks at both ends of a message.
struct Stripped {
    qsizetype before = 0;
    QString text;
    qsizetype after = 0;
};
Stripped stripLineBreaks(const QString& text);

/// Whether Prompty would replace this header value by a variable of the environment, or by a file.
bool isPromptyReference(const QString& value);

} // namespace pal::exchange
