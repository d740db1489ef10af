#include "core/answer/final_answer.h"
#include "core/answer/plain_text.h"
#include "core/explain/reading/evidence.h"
#include "core/explain/reading/milestones.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal::explain {
namespace {

/// In "3 + 4 = 7 eggs", 7 is a result. In "x = 3 + 4", 3 is none.
bool isResult(const Question& sentence, const Quantity& quantity) {
    static const QRegularExpression goesOn(R"(\G(?: ?[a-z]+){0,2}? ?(?:[-+*/×÷·^]|x ) ?[$(]*[\d.])");
    const QStringView before = QStringView(sentence.text()).first(sentence.word(quantity.first).start);
    const QStringView lead = (before.endsWith('-') ? before.chopped(1) : before).trimmed();
    return (lead.endsWith('=') || lead.endsWith(u'≈') || lead.endsWith(u"equals")) &&
           !goesOn.match(sentence.text(), sentence.word(quantity.last).end).hasMatch();
}

void readSentence(Divergence::Step place, Route& route) {
    const Question sentence(place.text);
    std::vector<double> operands;
    for (const Quantity& quantity : sentence.quantities()) {
        if (isResult(sentence, quantity)) {
            place.value = quantity.value;
            route.milestones.push_back({place, std::exchange(operands, {quantity.value})});
        } else {
            operands.push_back(quantity.part());
            route.givens.push_back(quantity.value);
        }
    }
}

} // namespace

Route routeOf(const QString& worked) {
    static const QRegularExpression sentences(R"(\S(?:[^\n.!?]++|[.!?](?!\s+[A-Z]))*+[.!?]?)");
    Route route;
    if (worked.size() > Question::maxLength) {
        return route;
    }
    Divergence::Step place{.line = 1};
    for (const QRegularExpressionMatch& match : sentences.globalMatch(worked)) {
        place.line +=
            static_cast<int>(QStringView(worked).sliced(place.start, match.capturedStart() - place.start).count('\n'));
        place.start = match.capturedStart();
        place.length = match.capturedLength();
        place.text = answer::plainText(match.captured()).simplified();
        readSentence(place, route);
    }
    route.answer = numberIn(finalAnswerOf(worked).value_or(""));
    if (route.answer && (route.milestones.empty() || !same(route.milestones.back().shown.value, *route.answer))) {
        place.value = *route.answer;
        route.milestones.push_back({place, route.milestones.empty()
                                               ? std::vector<double>()
                                               : std::vector{route.milestones.back().shown.value}});
    }
    return route;
}

} // namespace pal::explain
