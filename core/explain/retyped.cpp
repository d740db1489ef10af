#include "core/explain/retyped.h"

namespace pal {

std::optional<QList<Change>> retypedQuantities(const QString& question, const QList<Link>& links,
                                               const QString& typed) {
    if (links.isEmpty() || !typed.startsWith(QStringView(question).first(links.first().start))) {
        return std::nullopt;
    }
    QList<Change> changes;
    qsizetype at = links.first().start;
    for (qsizetype index = 0; index < links.size(); ++index) {
        const Link& link = links[index];
        const bool isLast = index + 1 == links.size();
        const qsizetype end = link.start + link.length;
        const QString words = question.mid(end, isLast ? -1 : std::max<qsizetype>(0, links[index + 1].start - end));
        const QString before = question.sliced(link.start, link.length);
        const qsizetype wordsAt = isLast ? typed.size() - words.size()
                                  : QStringView(typed).sliced(at).startsWith(before + words)
                                      ? at + link.length
                                      : typed.indexOf(words, at + 1);
        if (wordsAt < at || !QStringView(typed).sliced(wordsAt).startsWith(words)) {
            return std::nullopt;
        }
        if (const QString now = typed.sliced(at, wordsAt - at); now != before) {
            const Result<double> value = readValue(now);
            if (!value) {
                return std::nullopt;
            }
            changes.append({link, *value});
        }
        at = wordsAt + words.size();
    }
    return changes;
}

} // namespace pal
