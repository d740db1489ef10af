#include "core/prompt/placeholders.h"

#include <QRegularExpression>

namespace pal {

QList<Placeholder> findPlaceholders(const QString& text, const QStringList& names) {
    static const QRegularExpression braced(R"((?|\{\{ ?([\w.-]+) ?\}\}|\{([\w.-]+)\}))",
                                           QRegularExpression::UseUnicodePropertiesOption);
    QList<Placeholder> found;
    for (const QRegularExpressionMatch& match : braced.globalMatch(text)) {
        if (names.contains(match.capturedView(1))) {
            found.append({match.capturedStart(), match.capturedLength(), match.captured(1)});
        }
    }
    return found;
}

std::optional<Placeholder> nearMissOfQuestion(const QString& line) {
    static const QRegularExpression nearMiss(
        R"(\{{1,2}\s*(q|quest\w*|qu\w+on|input|problem|query)\s*\}{1,2}|\{question\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = nearMiss.match(line);
    return match.hasMatch() ? std::optional(Placeholder{match.capturedStart(), match.capturedLength()}) : std::nullopt;
}

QString fillPlaceholders(const QString& text, const QMap<QString, QString>& values) {
    QString filled;
    qsizetype done = 0;
    for (const Placeholder& placeholder : findPlaceholders(text, values.keys())) {
        filled += QStringView(text).sliced(done, placeholder.start - done);
        filled += values.value(placeholder.name);
        done = placeholder.start + placeholder.length;
    }
    return filled.append(QStringView(text).sliced(done));
}

} // namespace pal
