#include "core/explain/reading/relevance.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

/// The same number of the same thing is used elsewhere, so this only says it again.
bool isRepeat(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    return std::ranges::any_of(question.quantities(), [&](const Quantity& other) {
        if (&other == &quantity || !same(other.value, quantity.value) || !evidence.reachesAnswer(other)) {
            return false;
        }
        const bool isNew =
            quantity.kind == Kind::Multiple || quantity.isPart() || question.word(quantity.last + 1).is("times");
        return !isNew && quantity.unit == other.unit;
    });
}

/// As in "three days" for Monday, Tuesday and Wednesday, which a program adds up one by one.
bool countsWhatIsListed(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const bool refersBack =
        question.word(quantity.first - 1).is("the these those all both her his their first last next other");
    if (quantity.kind != Kind::Plain || !isWhole(quantity.value) || quantity.value > 12 ||
        (quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money) || quantity.per != nullptr ||
        hasAny(question.after(quantity, 2), "times more less fewer older younger")) {
        return false;
    }
    return refersBack || (quantity.value <= 5 && (quantity.inWords || &quantity == question.quantities().data()));
}

/// "After 3 months" and "in 10 minutes" often only tell when.
bool tellsWhen(const Quantity& quantity, const Question& question) {
    return quantity.unit != nullptr && quantity.unit->dimension <= Dimension::Calendar &&
           (question.word(quantity.first - 1).is("after first last next past within in over") ||
            hasAny(question.after(quantity, 2), "later ago"));
}

/// It counts another thing, or the same thing of another sort or owner, than the request and the used numbers do.
bool isBesideThePoint(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words own = question.clauseAt(quantity.first);
    const auto usedWith = [&](const Word& word) {
        return std::ranges::any_of(question.quantities(), [&](const Quantity& other) {
            return evidence.reachesAnswer(other) && hasStem(question.clauseAt(other.first), word.stem);
        });
    };
    const Words thing = question.thingOf(quantity);
    const bool otherThing =
        std::ranges::any_of(thing, [&](const Word& word) { return !hasStem(question.asking(), word.stem); });
    const bool singlesOut = std::ranges::any_of(question.asking(), [&](const Word& word) {
        return word.content && !hasStem(own, word.stem) && usedWith(word);
    });
    return otherThing || singlesOut || hasAny(question.asking(), "than");
}

} // namespace

Need needFor(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const bool isWorkedOut = evidence.anyLive([&](const Term& term) {
        return term.op != Op::Number && term.source().op != Op::Number && term.is(quantity.part());
    });
    if (quantity.isMinor() || isRepeat(quantity, evidence) || countsWhatIsListed(quantity, evidence)) {
        return Need::None;
    }
    const auto sums =
        std::ranges::count_if(evidence.flow.terms, [](const Term& term) { return term.live && term.isArithmetic(); });
    const bool isInName =
        evidence.anyLive([&](const Term& term) { return hasStem(term.stems, question.word(quantity.first).text); });
    if (isWorkedOut || isInName || tellsWhen(quantity, question)) {
        return Need::Doubtful;
    }
    if (sums <= 2 && !quantity.isPart() && quantity.kind != Kind::Multiple && isBesideThePoint(quantity, evidence)) {
        return Need::Doubtful;
    }
    return Need::Likely;
}

bool hasOutsizedNumber(const Question& question) {
    return std::ranges::any_of(question.quantities(), [](const Quantity& quantity) {
        return quantity.value > 100'000 && std::fmod(quantity.value, 100) != 0;
    });
}

} // namespace pal::explain
