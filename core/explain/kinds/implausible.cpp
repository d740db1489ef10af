#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings implausible(const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words asking = question.asking();
    const auto say = [&](Strength strength, const QString& message) {
        return Findings{{strength, evidence.answerLine(), message}};
    };
    if (!evidence.answer) {
        const bool asksNumber =
            asking.size() > 1 &&
            (asking[0].text == "how" ? asking[1].is("many much old long far")
                                     : hasAny(asking, "total average difference number cost price"));
        const QString& text = evidence.answerText;
        const bool isUnsolved = evidence.anyLive([](const Term& term) { return term.calls("Symbol symbols"); });
        return asksNumber && !hasAny(asking, "each") &&
                       (isUnsolved || text.startsWith('[') || text.startsWith('{') || text.startsWith('('))
                   ? say(Strength::Strong,
                         QObject::tr("The question asks for one number, but the answer is `%1`.").arg(text.left(60)))
                   : Findings();
    }
    const double answer = *evidence.answer;
    if (same(answer, 0) && !question.quantities().empty()) {
        return say(Strength::Fair,
                   QObject::tr("The answer is 0, which is seldom worth asking for. Is something taken from itself?"));
    }
    if (answer > 100 && asking.size() > 2 && asking[1].is("percent percentage") && asking[2].is("of chance")) {
        return say(Strength::Fair,
                   QObject::tr("The answer is %1%, but a part cannot be more than the whole.").arg(shown(answer)));
    }
    for (const Term& term : evidence.flow.terms) {
        const bool isGivenTotal = term.op == Op::Variable && term.live && hasAny(term.stems, "total combined sum") &&
                                  term.source().op == Op::Number;
        if (isGivenTotal && answer >= *term.value && overlap(term.stems, question.askedThing()) > 0 &&
            !hasAny(asking, "total all altogether additional will would")) {
            return say(evidence.lastStep().isSum() ? Strength::Fair : Strength::Faint,
                       QObject::tr("The answer, %1, is no less than %2, of which it should be a part.")
                           .arg(shown(answer), evidence.code(term)));
        }
    }
    return {};
}

} // namespace pal::explain
