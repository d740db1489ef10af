#include "core/prompt/line_edit.h"

#include <QRegularExpression>

namespace pal {

QString edited(const QString& text, const LineEdit& edit) {
    static const QRegularExpression lineEnd("\r\n?|\n");
    QList<qsizetype> starts{0};
    QString ending;
    for (const QRegularExpressionMatch& match : lineEnd.globalMatch(text)) {
        starts.append(match.capturedEnd());
        ending = ending.isEmpty() ? match.captured() : ending;
    }
    ending = ending.isEmpty() ? "\n" : ending;
    const QString before = edit.first < starts.size() ? text.first(starts[edit.first]) : text + ending;
    const qsizetype next = edit.first + edit.count;
    // The text's last line has no ending, and nor has what takes its place.
    if (next >= starts.size()) {
        return before + edit.lines.join(ending);
    }
    return before + edit.lines.join(ending) + (edit.lines.isEmpty() ? QString() : ending) + text.sliced(starts[next]);
}

} // namespace pal
