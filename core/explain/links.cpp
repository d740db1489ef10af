#include "core/explain/links.h"

#include "core/explain/reading/relevance.h"
#include "core/trace/language.h"

#include <QObject>

#include <algorithm>

namespace pal {
namespace {

/// Before Python 3.12, the parts of an f-string may have no true places.
bool isInPlace(const explain::Term& number, const trace::Source& source) {
    const std::string_view text = source.between(number.start, number.end);
    return number.start.line == number.end.line && !text.empty() &&
           text.find_first_not_of("0123456789._eE+-") == std::string_view::npos;
}

qsizetype indexIn(const QList<Link>& links, QList<Link>::const_iterator found) {
    return found == links.end() ? -1 : found - links.begin();
}

} // namespace

bool Link::reachesAnswer() const {
    return std::ranges::any_of(uses, &Use::reachesAnswer);
}

QList<Link> findLinks(const QString& question, const QString& program, const Execution& execution) {
    if (execution.trace && !isPython(*execution.trace)) {
        return {};
    }
    const explain::Evidence evidence(question, program, execution);
    const auto& quantities = evidence.question.quantities();
    QList<Link> links;
    for (const explain::Quantity& quantity : quantities) {
        const qsizetype start =
            evidence.question.word(quantity.first).start - (quantity.value < 0 && quantity.unit == nullptr ? 1 : 0);
        const qsizetype length = evidence.question.word(quantity.last).end - start;
        links.append({start, length, question.sliced(start, length), quantity.value,
                      quantity.isMinor() ||
                          (!evidence.reachesAnswer(quantity) && needFor(quantity, evidence) == explain::Need::None)});
    }
    for (const explain::Tie& tie : evidence.ties) {
        if (const explain::Term& number = *tie.number; isInPlace(number, evidence.source)) {
            links[tie.quantity - quantities.data()].uses.append(
                {number.line(), number.start.column, number.end.column, tie.form, tie.factor, tie.offset, number.live});
        }
    }
    for (Link& link : links) {
        std::ranges::sort(link.uses, {}, [](const Use& use) { return std::pair(use.line, use.column); });
    }
    return links;
}

Result<Link> linkNamed(const QList<Link>& links, const QString& name) {
    const QString text = name.section('#', 0, 0).trimmed();
    const auto value = explain::numberIn(text);
    QList<Link> found;
    QStringList all;
    for (const Link& link : links) {
        all << link.text;
        if (link.text.compare(text, Qt::CaseInsensitive) == 0 || (value && explain::same(*value, link.value))) {
            found << link;
        }
    }
    if (found.isEmpty()) {
        return failure(all.isEmpty() ? QObject::tr("The question has no numbers.")
                                     : QObject::tr("The question has no “%1”. It has: %2.").arg(text, all.join(", ")));
    }
    const qsizetype place = name.contains('#') ? name.section('#', 1).toInt() : found.size() == 1 ? 1 : 0;
    if (place < 1 || place > found.size()) {
        return failure(
            QObject::tr("Say which “%1” you mean, from %1#1 to %1#%2.").arg(text, QString::number(found.size())));
    }
    return found[place - 1];
}

qsizetype linkAt(const QList<Link>& links, qsizetype position) {
    return indexIn(links, std::ranges::find_if(links, [&](const Link& link) {
                       return position >= link.start && position < link.start + link.length;
                   }));
}

qsizetype linkAt(const QList<Link>& links, int line, int column) {
    const auto covers = [&](const Use& use) {
        return use.line == line && column >= use.column && column < use.endColumn;
    };
    return indexIn(
        links, std::ranges::find_if(links, [&](const Link& link) { return std::ranges::any_of(link.uses, covers); }));
}

} // namespace pal
