#include "core/prompt/notes.h"

#include "core/answer/document/same_content.h"

#include <QRegularExpression>

namespace pal {

std::optional<QString> expectationIn(const QString& line) {
    static const QRegularExpression note(R"(^%%\s*expect(?:s|ed)?\s*:(.*))", QRegularExpression::CaseInsensitiveOption);
    if (!line.startsWith(u"%%")) {
        return std::nullopt;
    }
    const QRegularExpressionMatch match = note.match(line);
    return match.hasMatch() ? std::optional(match.captured(1).trimmed()) : std::nullopt;
}

QString expectationLine(const QString& answer) {
    return "%% expect: " + answer::onOneLine(answer);
}

bool isSwitchedOff(const QString& line) {
    return line.startsWith(u"%%- ") || line == u"%%-";
}

QString switchedOff(const QString& line) {
    return isSwitchedOff(line) ? line : line.isEmpty() ? "%%-" : "%%- " + line;
}

QString switchedOn(const QString& line) {
    return isSwitchedOff(line) ? line.mid(4) : line;
}

} // namespace pal
