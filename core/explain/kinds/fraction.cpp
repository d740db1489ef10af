#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

#include <QRegularExpression>

#include <cmath>

namespace pal::explain {
namespace {

/// "Buses" are counted, and "hours", "cups" and "miles" are measured.
bool asksForCount(const Question& question) {
    const Words thing = question.askedThing();
    return !thing.empty() && question.askedUnit() == nullptr &&
           !hasAny(thing, "cup teaspoon tablespoon acre degree square cubic times percent") &&
           !hasAny(question.asking(), "average mean expected");
}

bool endsWithin(double value, int decimals) {
    return isWhole(value * std::pow(10, decimals));
}

/// Rounding down where no one asked for it hides a remainder, which shows that the sum does not come out.
const Term* hiddenRemainder(const Evidence& evidence, double& exact) {
    for (const Term& term : evidence.flow.terms) {
        if (term.live && term.value && (term.op == Op::FloorDivide || term.calls("int round floor"))) {
            exact = *term.inputs[0]->value / (term.op == Op::FloorDivide ? *term.inputs[1]->value : 1);
            if (!isWhole(exact) && !same(exact, *term.value)) {
                return &term;
            }
        }
    }
    return nullptr;
}

} // namespace

Findings fraction(const Evidence& evidence) {
    const Question& question = evidence.question;
    if (!evidence.answer || hasOutsizedNumber(question)) {
        return {};
    }
    const double answer = *evidence.answer;
    const bool asksToRound = question.mentions("nearest rounded rounding");
    const auto firstBroken = std::ranges::find_if(evidence.flow.terms, [&](const Term& term) {
        return term.live && term.op == Op::Variable && term.value && !isWhole(*term.value) &&
               !term.source().isConstant() &&
               (hasAny(term.stems, "num number count") || overlap(term.stems, question.askedThing()) > 0) &&
               !hasAny(term.stems, "per rate cost price hour minute day week year cup pound mile gallon percent "
                                   "percentage fraction ratio time");
    });
    const bool isBroken = firstBroken != evidence.flow.terms.end();
    if (!isWhole(answer)) {
        if (asksForCount(question)) {
            const Words thing = question.askedThing();
            const auto plural = std::ranges::find_if(thing, [](const Word& word) { return word.text != word.stem; });
            return {
                {Strength::Fair, isBroken ? firstBroken->line() : evidence.answerLine(),
                 QObject::tr(
                     "The answer is %1, but %2 are counted in whole numbers. Is a step wrong, or a rounding missing?")
                     .arg(shown(answer), evidence.quote(Words(thing.begin(), plural == thing.end() ? thing.begin() + 1
                                                                                                   : plural + 1)))}};
        }
        if (asksToRound && !evidence.anyLive([](const Term& term) { return term.calls("round"); })) {
            return {{Strength::Strong, evidence.answerLine(),
                     QObject::tr("The question asks for rounding, but the answer is left as %1.").arg(shown(answer))}};
        }
        const auto isUneven = [](const Quantity& quantity) { return !quantity.isPart() && !isWhole(quantity.value); };
        if (question.mentions("probability fraction decimal")) {
            return {};
        }
        // A short sum may well be meant to end in decimals. A story of several steps is seldom written to.
        const bool isStory = evidence.flow.sums() > 2 || question.words().size() > 25;
        if (!endsWithin(answer, 2)) {
            return {{isStory ? Strength::Fair : Strength::Faint, evidence.answerLine(),
                     QObject::tr("The answer, %1, does not come out even, and the question asks for no rounding.")
                         .arg(shown(answer))}};
        }
        if (std::ranges::none_of(question.quantities(), isUneven)) {
            // A percentage of a price often ends in cents.
            static const QRegularExpression currency(R"(\p{Sc})");
            const bool mayHaveCents =
                question.text().contains(currency) &&
                std::ranges::count(question.quantities(), Quantity::Kind::Percent, &Quantity::kind) > 0;
            return {{isStory && !mayHaveCents ? Strength::Fair : Strength::Faint, evidence.answerLine(),
                     QObject::tr("The question's amounts are all whole, but the answer is %1.").arg(shown(answer))}};
        }
        return {};
    }
    double exact = 0;
    if (const Term* cut = asksToRound ? nullptr : hiddenRemainder(evidence, exact)) {
        return {{question.mentions("full whole complete most maximum afford") ? Strength::Faint : Strength::Fair,
                 cut->line(),
                 QObject::tr("%1 turns %2 into %3, though the question asks for no rounding.")
                     .arg(evidence.code(*cut), shown(exact), shown(*cut->value))}};
    }
    if (isBroken) {
        return {
            {Strength::Faint, firstBroken->line(),
             QObject::tr("%1 counts things, but is %2.").arg(evidence.code(*firstBroken), shown(*firstBroken->value))}};
    }
    return {};
}

} // namespace pal::explain
