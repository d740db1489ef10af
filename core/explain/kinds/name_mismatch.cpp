#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// `stool = 70`, for "a stool is $70 less than the desk".
std::optional<Finding> comparisonAsAmount(const Term& variable, const Quantity& quantity, const Evidence& evidence) {
    const Comparison* said = evidence.comparisonOf(quantity);
    if (said == nullptr || said->object.empty() || quantity.isPart() ||
        hasAny(variable.stems,
               "diff difference more less fewer extra than times ratio factor multiplier rate older younger "
               "gap increase decrease discount additional multiple plus minus offset farther longer taller shorter "
               "heavier") ||
        overlap(variable.stems, said->subject) <= overlap(variable.stems, said->object)) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, variable.line(),
                   QObject::tr("%1 is set to %2, but in the question that is a comparison, not an amount: %3.")
                       .arg(evidence.code(variable), shown(*variable.value), evidence.quote(said->whole))};
}

std::optional<Finding> anotherOwner(const Term& variable, const Quantity& quantity, const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto namesOther = std::ranges::find_if(question.words(), [&](const Word& word) {
        return word.capital && word.content && hasStem(variable.stems, word.stem) &&
               !hasStem(question.sentenceAt(quantity.first), word.stem);
    });
    const Words clause = question.clauseAt(quantity.first);
    const auto owner = std::ranges::find_if(clause, [&](const Word& word) {
        return word.capital && word.content && question.word(question.indexOf(word) - 1).sentence == word.sentence &&
               !hasStem(variable.stems, word.stem);
    });
    // A name that stands only once, and starts as the other does, may be the other misspelt.
    if (namesOther == question.words().end() || owner == clause.end() || question.indexOf(*owner) > quantity.first ||
        (owner->text.front() == namesOther->text.front() &&
         std::ranges::count(question.words(), owner->text, &Word::text) == 1)) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, variable.line(),
                   QObject::tr("%1 is set to %2, but the question gives that number for %3.")
                       .arg(evidence.code(variable), shown(*variable.value), evidence.quote(Words(&*owner, 1)))};
}

std::optional<Finding> anotherPeriod(const Term& variable, const Quantity& quantity, const Evidence& evidence) {
    const auto per = std::ranges::find(variable.stems, "per");
    const Unit* named = variable.stems.end() - per < 2 ? nullptr : unitNamed(*std::next(per));
    if (named == nullptr || quantity.per == nullptr || named == quantity.per ||
        named->dimension != quantity.per->dimension ||
        hasStem(evidence.question.clauseAt(quantity.first), named->name)) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, variable.line(),
                   QObject::tr("%1 is set to %2, but the question says %3.")
                       .arg(evidence.code(variable), shown(*variable.value), evidence.quote(quantity))};
}

/// `remaining = total + used`, or `total_cost = hat_cost - coat_cost`.
std::optional<Finding> anotherOperation(const Term& variable, const Evidence& evidence) {
    constexpr WordList rests = "remaining left leftover difference";
    const Term& step = *variable.inputs[0];
    const auto isStart = [](const Term* part) { return hasAny(part->stems, "total initial initially original start"); };
    if (step.op == Op::Add && hasAny(variable.stems, rests) && isStart(step.inputs[0]) &&
        !hasAny(step.inputs[1]->stems, rests) &&
        !hasAny(step.inputs[1]->stems, "new bought buy received added extra gained earned found find")) {
        return Finding{Strength::Fair, step.line(),
                       QObject::tr("%1 is named for what is left, but it adds.").arg(evidence.code(variable))};
    }
    if (step.op != Op::Subtract || !hasAny(variable.stems, "total sum combined") || hasAny(variable.stems, rests) ||
        std::ranges::any_of(step.inputs, isStart)) {
        return std::nullopt;
    }
    const Stems& taken = step.inputs[1]->stems;
    const Stems thing = without(variable.stems, {"total", "sum", "combined"});
    if (!thing.empty() && without(thing, taken).empty() && without(thing, step.inputs[0]->stems).empty() &&
        !hasAny(taken, "discount lose loss use eat give sell spend returned removed saved reduced less fewer")) {
        return Finding{
            Strength::Fair, step.line(),
            QObject::tr("%1 is named as a total, but it takes one part from another.").arg(evidence.code(variable))};
    }
    return std::nullopt;
}

} // namespace

Findings nameMismatch(const Evidence& evidence) {
    std::vector<std::optional<Finding>> all;
    for (const Term& term : evidence.flow.terms) {
        if (term.op != Op::Variable || !term.live) {
            continue;
        }
        const Quantity* quantity = term.inputs[0]->op == Op::Number ? evidence.quantityOf(term) : nullptr;
        if (quantity != nullptr && evidence.isSure(*quantity)) {
            all.insert(all.end(), {comparisonAsAmount(term, *quantity, evidence),
                                   anotherOwner(term, *quantity, evidence), anotherPeriod(term, *quantity, evidence)});
        } else if (term.inputs[0]->isSum()) {
            all.push_back(anotherOperation(term, evidence));
        }
    }
    return gathered(all);
}

} // namespace pal::explain
