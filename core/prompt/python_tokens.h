#pragma once

#include <QList>
#include <QString>

namespace pal {

struct PythonToken {
    enum class Kind : std::uint8_t { Name, Number, String, Comment, Sign, LineEnd };

    Kind kind = Kind::Sign;
    qsizetype start = 0;
    QString text;

    [[nodiscard]] qsizetype end() const { return start + text.size(); }
};

/// It takes any text, as examples are often fragments or broken. An f-string is followed by the tokens of each of its
/// fields, between the signs "{" and "}".
QList<PythonToken> pythonTokens(const QString& text);

} // namespace pal
