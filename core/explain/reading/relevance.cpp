#include "core/explain/reading/relevance.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

bool refersBack(const Quantity& quantity, const Question& question) {
    return question.word(quantity.first - 1).is("the these those that all both her his their first last next other");
}

bool compares(const Quantity& quantity, const Question& question) {
    return quantity.kind == Kind::Multiple ||
           hasAny(question.after(quantity, 2), "times more less fewer older younger");
}

/// The same number is used elsewhere. For the same thing, or by a name that is read twice, this only says it again.
bool isRepeat(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    for (const Tie& tie : evidence.ties) {
        const Quantity& other = *tie.quantity;
        if (&other == &quantity || !same(other.value, quantity.value) || !tie.number->live) {
            continue;
        }
        const Words own = question.thingOf(quantity);
        const Words theirs = question.thingOf(other);
        const bool sameThing =
            own.empty() || theirs.empty()
                ? quantity.unit == other.unit
                : std::ranges::any_of(own, [&](const Word& word) { return hasStem(theirs, word.stem); });
        const bool readTwice = !tie.number->users.empty() && tie.number->users[0]->op == Op::Variable &&
                               tie.number->users[0]->users.size() > 1;
        const bool isNew = compares(quantity, question) || compares(other, question) || quantity.isPart();
        if (readTwice || (sameThing && !isNew) || refersBack(quantity, question) || refersBack(other, question)) {
            return true;
        }
    }
    return false;
}

/// "Ten packets", where the program has the six and the four that make them up.
bool isSumOfUsed(const Quantity& quantity, const Evidence& evidence) {
    return std::ranges::any_of(evidence.ties, [&](const Tie& a) {
        return std::ranges::any_of(evidence.ties, [&](const Tie& b) {
            return a.quantity < b.quantity && a.quantity > &quantity &&
                   same(a.quantity->part() + b.quantity->part(), quantity.part());
        });
    });
}

/// As in "three days" for Monday, Tuesday and Wednesday, which a program adds up one by one.
bool countsWhatIsListed(const Quantity& quantity, const Question& question) {
    if (quantity.kind != Kind::Plain || !isWhole(quantity.value) || quantity.value > 12 || quantity.per != nullptr ||
        (quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money) || compares(quantity, question)) {
        return false;
    }
    return refersBack(quantity, question) || (quantity.value <= 5 && quantity.unit == nullptr &&
                                              (quantity.inWords || &quantity == question.quantities().data()));
}

/// "After 3 months" and "in 10 minutes" often only tell when.
bool tellsWhen(const Quantity& quantity, const Question& question) {
    return quantity.unit != nullptr && quantity.unit->dimension <= Dimension::Calendar &&
           (question.word(quantity.first - 1).is("after first last next past within") ||
            hasAny(question.after(quantity, 2), "later") || question.word(quantity.first - 2).is("after"));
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
    const bool isMoney = quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money;
    const Words thing = isMoney ? Words() : question.thingOf(quantity);
    const bool otherThing =
        std::ranges::any_of(thing, [&](const Word& word) { return !hasStem(question.asking(), word.stem); });
    const bool singlesOut = std::ranges::any_of(question.asking(), [&](const Word& word) {
        // In "buys 6 more and sells 9", the thing goes without saying.
        const bool isUnderstood = thing.empty() && hasStem(question.askedThing(), word.stem);
        return word.content && !isUnderstood && !hasStem(own, word.stem) && usedWith(word);
    });
    return otherThing || singlesOut || hasAny(question.asking(), "than");
}

} // namespace

Need needFor(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const bool isWorkedOut = evidence.anyLive([&](const Term& term) {
        return term.op != Op::Number && term.source().op != Op::Number && term.is(quantity.part());
    });
    if (quantity.isMinor() || isRepeat(quantity, evidence) || countsWhatIsListed(quantity, question)) {
        return Need::None;
    }
    const bool isInName =
        evidence.anyLive([&](const Term& term) { return hasStem(term.stems, question.word(quantity.first).text); });
    if (isWorkedOut || isInName || tellsWhen(quantity, question) || isSumOfUsed(quantity, evidence)) {
        return Need::Doubtful;
    }
    if (evidence.flow.sums() <= 2 && !quantity.isPart() && quantity.kind != Kind::Multiple &&
        isBesideThePoint(quantity, evidence)) {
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
