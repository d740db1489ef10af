#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// Words that mean "two of these" with no number in them, if the question has any.
Words impliedTwo(const Question& question) {
    for (const Word& word : question.words()) {
        const int at = question.indexOf(word);
        const Word& next = question.word(at + 1);
        if ((word.text == "round" && next.stem == "trip") || (word.stem == "each" && next.stem == "way") ||
            (word.text == "every" && next.text == "other" && question.word(at + 2).unit != nullptr) ||
            (word.text == "both" && next.is("way side"))) {
            return question.between(at, at + 2);
        }
        if (next.text == "and" && word.is("back there") && question.word(at + 2).is("forth back")) {
            return question.between(at, at + 3);
        }
        const bool countsSingly =
            word.stem == "pair" && next.text == "of" && hasStem(question.askedThing(), question.word(at + 2).stem);
        if (countsSingly && !hasAny(question.asking(), "pair")) {
            return question.between(at, at + 3);
        }
    }
    return {};
}

/// "Ann and Bo each", or "splits it equally" with no one counted: words that bring in a number of people.
Words impliedPeople(const Question& question) {
    for (const Word& word : question.words()) {
        const int at = question.indexOf(word);
        const Words named = question.between(at - 4, at);
        const auto both = std::ranges::find(named, "and", &Word::text);
        if (word.is("each both") && both != named.end() && question.word(at - 1).clause == word.clause &&
            word.clause == both->clause && question.word(question.indexOf(*both) - 1).capital &&
            question.word(at + 1).content && (question.word(at - 1).capital || both + 3 == named.end()) &&
            hasAny(question.asking(), "they total together altogether")) {
            return question.between(question.indexOf(*both) - 1, at + 1);
        }
    }
    return {};
}

/// Whether the program has a number to spare for words that imply one, or adds two equal amounts.
bool hasSpareNumber(const Evidence& evidence) {
    const Question& question = evidence.question;
    return evidence.anyLive([&](const Term& term) {
        if (term.op != Op::Number) {
            return term.op == Op::Add && term.inputs[0]->value == term.inputs[1]->value;
        }
        const Tie* tie = evidence.tieOf(term);
        if (tie == nullptr) {
            return term.is(2) || (!isCommonKnowledge(*term.value, question) && !isStructural(term, question));
        }
        return tie->form == Use::Form::Folded || (term.is(2) && evidence.tiesOf(*tie->quantity).size() > 1);
    });
}

std::optional<Finding> missedFactor(const Evidence& evidence) {
    const Words two = impliedTwo(evidence.question);
    const Words people = impliedPeople(evidence.question);
    if ((two.empty() && people.empty()) || hasSpareNumber(evidence)) {
        return std::nullopt;
    }
    return Finding{
        Strength::Fair, evidence.answerLine(),
        two.empty()
            ? QObject::tr("The question says %1, but the program counts only one of them.").arg(evidence.quote(people))
            : QObject::tr("%1 brings in a 2, but the program has none for it.").arg(evidence.quote(two))};
}

std::optional<Finding> missedSplit(const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto equally = std::ranges::find_if(
        question.words(), [](const Word& word) { return word.text == "equally" || word.text == "evenly"; });
    if (equally == question.words().end()) {
        return std::nullopt;
    }
    const int at = question.indexOf(*equally);
    const auto isCount = [&](const Quantity& quantity) {
        return quantity.kind == Quantity::Kind::Plain && quantity.unit == nullptr &&
               question.word(quantity.first).sentence == equally->sentence;
    };
    if (std::ranges::any_of(question.quantities(), isCount) || hasSpareNumber(evidence) ||
        evidence.anyLive([&](const Term& term) {
            const Quantity* by = term.isQuotient() ? evidence.quantityOf(*term.inputs[1]) : nullptr;
            return term.isQuotient() && !term.isConstant() &&
                   (by == nullptr ? term.inputs[1]->op != Op::Number : !by->isPart());
        })) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, evidence.answerLine(),
                   QObject::tr("The question says %1, but the program never divides into shares.")
                       .arg(evidence.quote(question.between(at - 1, at + 2)))};
}

/// "Tom and his 3 friends" are four.
std::optional<Finding> missedSelf(const Quantity& others, const Evidence& evidence) {
    const Question& question = evidence.question;
    const int before = others.first - (question.word(others.first - 1).is("his her their my") ? 2 : 1);
    const Word& self = question.word(before - 1);
    const bool joins =
        (question.word(before).text == "and" && (self.capital || self.is("he she i himself herself"))) ||
        (question.word(before).text == "with" && hasAny(question.clauseAt(others.first), "share shared split") &&
         !hasStem(question.asking(), question.word(others.last + 1).stem));
    if (!joins || others.kind != Quantity::Kind::Plain ||
        !hasAny(question.after(others, 3),
                "friend sibling brother sister cousin classmate coworker colleague roommate child kid other")) {
        return std::nullopt;
    }
    const auto uses = evidence.operationsOn(others);
    if (uses.empty() || std::ranges::any_of(uses, [](const Operation& use) { return use.step->isSum(); }) ||
        evidence.anyLive([&](const Term& term) {
            return term.op == Op::Number && term.is(others.value + 1) && evidence.tieOf(term) == nullptr;
        })) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, uses[0].step->line(),
                   QObject::tr("%1 makes %2 people, but %3 counts %4.")
                       .arg(evidence.quote(question.between(before - 1, others.last + 2)), shown(others.value + 1),
                            evidence.code(*uses[0].step), shown(others.value))};
}

/// A span of the calendar that is named with no number: "in a week" in the request, or "for a month" anywhere.
Words impliedSpan(const Question& question, const Unit*& unit) {
    const int request = question.indexOf(question.asking().front());
    for (int at = static_cast<int>(question.words().size()) - 1; at > 0; --at) {
        const Word& word = question.word(at);
        unit = word.content ? word.unit : nullptr;
        if (unit == nullptr || unit->dimension != Dimension::Calendar) {
            continue;
        }
        if (at > request && word.is("weekly monthly yearly annual annually")) {
            return question.between(at, at + 1);
        }
        if (at > request ? question.word(at - 1).is("a per each every one whole entire")
                         : question.word(at - 2).text == "for" && question.word(at - 1).is("a one")) {
            return question.between(at - 1, at + 1);
        }
    }
    return {};
}

std::optional<Finding> missedSpan(const Evidence& evidence) {
    const Question& question = evidence.question;
    const Unit* asked = nullptr;
    const Words span = impliedSpan(question, asked);
    for (const Quantity& rate : question.quantities()) {
        if (span.empty() || rate.per == nullptr || rate.per == asked || rate.per->dimension != Dimension::Calendar ||
            !evidence.reachesAnswer(rate)) {
            continue;
        }
        const auto bridges = [&](const Term& term) {
            const Tie* tie = evidence.tieOf(term);
            return term.op == Op::Number &&
                   (tie == nullptr
                        ? !isStructural(term, question)
                        : tie->quantity->unit == rate.per || tie->quantity->per == asked ||
                              (tie->quantity->unit == asked && tie->quantity->per == rate.per) || !tie->isDirect());
        };
        if (!evidence.anyLive(bridges)) {
            return Finding{
                Strength::Fair, evidence.answerLine(),
                QObject::tr("The question gives %1 and asks about %2, but nothing takes the one to the other.")
                    .arg(evidence.quote(rate), evidence.quote(span))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings impliedNumber(const Evidence& evidence) {
    std::vector all{missedFactor(evidence), missedSplit(evidence), missedSpan(evidence)};
    for (const Quantity& quantity : evidence.question.quantities()) {
        all.push_back(missedSelf(quantity, evidence));
    }
    return gathered(all);
}

} // namespace pal::explain
