#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// Words that mean "two of these" with no number in them, if the question has any.
Words impliedTwo(const Question& question) {
    for (const Word& word : question.words()) {
        const int at = question.indexOf(word);
        const Word& next = question.word(at + 1);
        if ((word.text == "round" && next.stem == "trip") || (word.stem == "each" && next.stem == "way") ||
            (word.text == "both" && next.stem == "way")) {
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

/// A span of the calendar that the request names with no number: "in a week".
Words impliedSpan(const Question& question, const Unit*& unit) {
    const Words asking = question.asking();
    for (std::size_t at = 1; at < asking.size(); ++at) {
        const bool isAdverb =
            asking[at].is("weekly monthly yearly annual annually") && asking[at].text != asking[at].stem;
        unit = isAdverb || asking[at - 1].is("a per each every one") ? unitNamed(asking[at].stem) : nullptr;
        if (unit != nullptr && unit->dimension == Dimension::Calendar) {
            return asking.subspan(isAdverb ? at : at - 1, isAdverb ? 1 : 2);
        }
    }
    return {};
}

} // namespace

Findings impliedNumber(const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto doubles = [&](const Term& term) {
        const Tie* tie = term.op == Op::Number ? evidence.tieOf(term) : nullptr;
        const bool isSpare = term.op == Op::Number && term.is(2) &&
                             (tie == nullptr || std::ranges::count(evidence.ties, tie->quantity, &Tie::quantity) > 1);
        return isSpare || (tie != nullptr && tie->form == Use::Form::Folded) ||
               (term.op == Op::Add && term.inputs[0]->value == term.inputs[1]->value) ||
               (term.op == Op::Number && tie == nullptr && !isCommonKnowledge(*term.value, question) &&
                !isStructural(term, question));
    };
    if (const Words two = impliedTwo(question); !two.empty() && !evidence.anyLive(doubles)) {
        return {{Strength::Fair, evidence.answerLine(),
                 QObject::tr("%1 means two, but the program doubles nothing for it.").arg(evidence.quote(two))}};
    }
    const Unit* asked = nullptr;
    const Words span = impliedSpan(question, asked);
    const auto& quantities = question.quantities();
    const auto rate = std::ranges::find_if(quantities, [&](const Quantity& quantity) {
        return !span.empty() && quantity.per != nullptr && quantity.per != asked &&
               quantity.per->dimension == Dimension::Calendar && evidence.reachesAnswer(quantity);
    });
    if (rate == quantities.end()) {
        return {};
    }
    const auto bridges = [&](const Term& term) {
        const Tie* tie = term.op == Op::Number ? evidence.tieOf(term) : nullptr;
        return term.op == Op::Number &&
               (tie == nullptr ? !isStructural(term, question)
                               : tie->quantity->unit == rate->per || tie->quantity->per == asked || !tie->isDirect());
    };
    if (evidence.anyLive(bridges)) {
        return {};
    }
    return {{Strength::Fair, evidence.answerLine(),
             QObject::tr("The question gives %1 and asks for %2, but nothing takes the one to the other.")
                 .arg(evidence.quote(*rate), evidence.quote(span))}};
}

} // namespace pal::explain
