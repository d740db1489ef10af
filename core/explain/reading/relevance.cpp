#include "core/explain/reading/relevance.h"

#include "core/explain/reading/shifts.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

bool refersBack(const Quantity& quantity, const Question& question) {
    return question.word(quantity.first - 1)
        .is("the this these those that all both her his their first last next other");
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
        const bool isNew =
            evidence.comparisonOf(quantity) != nullptr || evidence.comparisonOf(other) != nullptr || quantity.isPart();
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
        (quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money)) {
        return false;
    }
    return refersBack(quantity, question) || (quantity.value <= 5 && quantity.unit == nullptr &&
                                              (quantity.inWords || &quantity == question.quantities().data()));
}

/// It counts what a used number is a rate of, or is itself a rate of what a used number counts.
bool isLinkedByRate(const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto isRateOf = [&](const Quantity& rate, const Quantity& count) {
        const Word* each = question.eachOf(rate);
        return (each != nullptr && hasStem(question.thingOf(count), each->stem)) ||
               (rate.per != nullptr && count.unit != nullptr && rate.per->dimension == count.unit->dimension);
    };
    return std::ranges::any_of(question.quantities(), [&](const Quantity& other) {
        return evidence.reachesAnswer(other) && (isRateOf(quantity, other) || isRateOf(other, quantity));
    });
}

/// "A 400-meter race" and "an 8-year-old child" describe a thing.
bool describes(const Quantity& quantity, const Question& question) {
    return question.text().sliced(question.word(quantity.last).end).startsWith('-');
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
    const bool compares = evidence.comparisonOf(quantity) != nullptr;
    // A 1 is not needed as a factor, but it is as "1 more" or "1 free".
    const bool isSpareOne =
        quantity.kind == Kind::Plain && quantity.value == 1 &&
        hasAny(question.after(quantity, 2), "more less fewer extra additional free off older younger");
    if (isSpareOne && evidence.answer &&
        !evidence.anyLive([](const Term& term) { return term.op == Op::Number && (term.is(1) || term.is(0.5)); })) {
        return Need::Likely;
    }
    if (quantity.isMinor() || isRepeat(quantity, evidence)) {
        return Need::None;
    }
    const bool isLinked = isLinkedByRate(quantity, evidence);
    if (!compares && countsWhatIsListed(quantity, question)) {
        return isLinked && !refersBack(quantity, question) ? Need::Likely : Need::None;
    }
    const bool isWorkedOut = evidence.anyLive([&](const Term& term) {
        return term.op != Op::Number && term.source().op != Op::Number && term.is(quantity.part());
    });
    // Questions that are written to mislead are short, and so are their programs.
    constexpr std::size_t mostWordsToMislead = 60;
    const bool mayMislead = evidence.flow.sums() <= 2 && question.words().size() <= mostWordsToMislead && !isLinked &&
                            !quantity.isPart() && !(compares && evidence.comparisonOf(quantity)->scales) &&
                            isBesideThePoint(quantity, evidence);
    const bool isThreshold = question.word(quantity.first - 1).is("over under above below least");
    // Which spans matter to a date is for `date_slip` to say.
    return isWorkedOut || mayMislead || isThreshold ||
                   (!isLinked && (describes(quantity, question) || tellsWhen(quantity, question))) ||
                   isSumOfUsed(quantity, evidence) ||
                   (evidence.flow.answer != nullptr && routeTo(*evidence.flow.answer))
               ? Need::Doubtful
               : Need::Likely;
}

bool asksForStart(const Question& question) {
    return hasAny(question.asking(),
                  "start started begin began beginning originally initially initial original before");
}

bool hasOutsizedNumber(const Question& question) {
    return std::ranges::any_of(question.quantities(), [](const Quantity& quantity) {
        return quantity.value > 100'000 && std::fmod(quantity.value, 100) != 0;
    });
}

} // namespace pal::explain
