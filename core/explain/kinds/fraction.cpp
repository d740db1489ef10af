#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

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

/// `num_cars`, or `red_cars` where the question counts cars.
bool isNamedAsCount(const Term& variable, const Question& question) {
    const auto isMeasure = [](const std::string& stem) {
        return unitNamed(stem) != nullptr || among(stem, "per each rate cost price money cup percent percentage "
                                                         "fraction ratio time length weight average speed");
    };
    const auto counts = [&](const Quantity& quantity) {
        const Words thing = question.thingOf(quantity);
        return quantity.kind == Quantity::Kind::Plain && quantity.unit == nullptr && isWhole(quantity.value) &&
               std::ranges::any_of(thing, [&](const Word& word) {
                   return word.text != word.stem && hasStem(variable.stems, word.stem);
               });
    };
    return std::ranges::none_of(variable.stems, isMeasure) &&
           (hasAny(variable.stems, "num number count") ||
            (asksForCount(question) && overlap(variable.stems, question.askedThing()) > 0) ||
            (!question.mentions("$") && std::ranges::any_of(question.quantities(), counts)));
}

bool endsWithin(double value, int decimals) {
    return isWhole(value * std::pow(10, decimals));
}

/// Rounding where no one asked for it hides a remainder, which shows that the sum does not come out.
const Term* hiddenRemainder(const Evidence& evidence, double& exact) {
    for (const Term& term : evidence.flow.terms) {
        if (term.live && term.value &&
            (term.op == Op::FloorDivide || term.calls("int round floor") ||
             (term.calls("ceil ceiling") &&
              !evidence.question.mentions("need needed least enough minimum must buy")))) {
            exact = *term.inputs[0]->value / (term.op == Op::FloorDivide ? *term.inputs[1]->value : 1);
            // `a // b + 1` rounds up too.
            const auto movesByOne = [](const Term* step) { return step->isSum() && step->inputs[1]->is(1); };
            const bool roundsUp =
                std::ranges::any_of(term.users, movesByOne) || movesByOne(term.inputs[0]) || dividesRoundingUp(term);
            if (!isWhole(exact) && !same(exact, *term.value) && !roundsUp) {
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
               !term.source().isConstant() && isNamedAsCount(term, question);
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
        // Cents in the prices say nothing of how many hours or pounds to expect.
        const Unit* asked = question.askedUnit();
        const bool mayBeMoney = asked != nullptr ? asked->dimension == Dimension::Money
                                                 : !hasAny(question.asking(), "long far old percent percentage many");
        const auto isUneven = [&](const Quantity& quantity) {
            const bool isMoney = quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money;
            return !quantity.isPart() && !isWhole(quantity.value) && (mayBeMoney || !isMoney);
        };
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
            const bool mayHaveCents =
                mayBeMoney && question.mentions("$ € £ dollar") &&
                std::ranges::count(question.quantities(), Quantity::Kind::Percent, &Quantity::kind) > 0;
            return {{isStory && !mayHaveCents ? Strength::Fair : Strength::Faint, evidence.answerLine(),
                     QObject::tr("The answer is %1, though the question counts in whole numbers.").arg(shown(answer))}};
        }
        return {};
    }
    double exact = 0;
    if (const Term* cut = asksToRound ? nullptr : hiddenRemainder(evidence, exact)) {
        return {{question.mentions("full whole complete most maximum afford") ||
                         (hasAny(question.asking(), "can") && evidence.flow.sums() <= 2)
                     ? Strength::Faint
                     : Strength::Fair,
                 cut->line(),
                 QObject::tr("%1 turns %2 into %3, though the question asks for no rounding.")
                     .arg(evidence.code(*cut), shown(exact), shown(*cut->value))}};
    }
    if (isBroken) {
        return {
            {Strength::Fair, firstBroken->line(),
             QObject::tr("%1 counts things, but is %2.").arg(evidence.code(*firstBroken), shown(*firstBroken->value))}};
    }
    return {};
}

} // namespace pal::explain
