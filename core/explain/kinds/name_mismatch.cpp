#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings nameMismatch(const Evidence& evidence) {
    const Question& question = evidence.question;
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        const Quantity* quantity = term.op == Op::Variable && term.live && term.inputs[0]->op == Op::Number
                                       ? evidence.quantityOf(term)
                                       : nullptr;
        if (quantity == nullptr || std::ranges::count_if(question.quantities(), [&](const Quantity& other) {
                                       return same(other.value, quantity->value);
                                   }) > 1) {
            continue;
        }
        const Words next = question.after(*quantity, 3);
        const bool isRelative =
            (hasAny(next, "less fewer younger older") && hasAny(question.clauseAt(quantity->first), "than")) ||
            (next.size() > 1 && next[0].text == "times" && next[1].is("as more"));
        const bool saysSo =
            hasAny(term.stems, "diff difference more less fewer extra than times ratio factor multiplier rate older "
                               "younger gap increase decrease discount additional multiple") ||
            overlap(term.stems, next) > 0;
        if (isRelative && !saysSo) {
            found.push_back(
                {Strength::Fair, term.line(),
                 QObject::tr("%1 is set to %2, but in the question that is a comparison, not an amount: %3.")
                     .arg(evidence.code(term), shown(*term.value), evidence.quote(*quantity))});
            continue;
        }
        // A name that belongs with other words of the question than those at its number.
        const Words clause = question.clauseAt(quantity->first);
        const bool namesOther = std::ranges::any_of(question.words(), [&](const Word& word) {
            return word.capital && word.content && hasStem(term.stems, word.stem) &&
                   !hasStem(question.sentenceAt(quantity->first), word.stem);
        });
        const auto owner = std::ranges::find_if(clause, [&](const Word& word) {
            return word.capital && word.content &&
                   question.word(question.indexOf(word) - 1).sentence == word.sentence &&
                   !hasStem(term.stems, word.stem);
        });
        if (namesOther && owner != clause.end()) {
            found.push_back({Strength::Fair, term.line(),
                             QObject::tr("%1 is set to %2, but the question gives that number for %3.")
                                 .arg(evidence.code(term), shown(*term.value), evidence.quote(Words(&*owner, 1)))});
        }
        const auto per = std::ranges::find(term.stems, "per");
        const Unit* named =
            per == term.stems.end() || std::next(per) == term.stems.end() ? nullptr : unitNamed(*std::next(per));
        if (named != nullptr && quantity->per != nullptr && named != quantity->per &&
            named->dimension == quantity->per->dimension) {
            found.push_back({Strength::Fair, term.line(),
                             QObject::tr("%1 is set to %2, but the question says %3.")
                                 .arg(evidence.code(term), shown(*term.value), evidence.quote(*quantity))});
        }
    }
    return found;
}

} // namespace pal::explain
