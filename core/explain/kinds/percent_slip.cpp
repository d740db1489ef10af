#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings percentSlip(const Evidence& evidence) {
    const Question& question = evidence.question;
    const bool hasHundred =
        evidence.anyLive([](const Term& term) { return term.op == Op::Number && (term.is(100) || term.is(0.01)); });
    Findings found;
    if (hasAny(question.asking(), "percent percentage") && !hasHundred && evidence.answer && *evidence.answer > 0 &&
        *evidence.answer < 1) {
        found.push_back({Strength::Strong, evidence.answerLine(),
                         QObject::tr("The question asks for a percentage, but %1 is a share of 1. Multiply by 100?")
                             .arg(shown(*evidence.answer))});
    }
    for (const Term& term : evidence.flow.terms) {
        if (!term.live || !term.isArithmetic()) {
            continue;
        }
        for (const Term* input : term.inputs) {
            const Quantity* rate = evidence.quantityOf(*input);
            if (rate == nullptr || !rate->isPart() || (rate->unit != nullptr)) {
                continue;
            }
            const Term& other = *term.inputs[term.inputs[0] == input ? 1 : 0];
            const Quantity* amount = evidence.quantityOf(other);
            if (rate->kind == Quantity::Kind::Percent && input->is(rate->value) && term.op == Op::Multiply &&
                !hasHundred) {
                found.push_back({Strength::Strong, term.line(),
                                 QObject::tr("%1 is used as %2, and never divided by 100.")
                                     .arg(evidence.quote(*rate), shown(rate->value))});
            } else if (term.isSum() && input->is(rate->part()) && rate->part() < 1 && other.value && *other.value > 1 &&
                       (amount == nullptr || !amount->isPart()) &&
                       (rate->kind == Quantity::Kind::Percent || question.word(rate->last + 1).is("of off as"))) {
                found.push_back(
                    {Strength::Strong, term.line(),
                     QObject::tr("%1 is a share of something, but %2 adds or takes it as if it were an amount.")
                         .arg(evidence.quote(*rate), evidence.code(term))});
            }
        }
        const Term& divisor = term.inputs[1]->source();
        const bool undoes = term.op == Op::Divide && divisor.op == Op::Subtract && divisor.inputs[0]->is(1) &&
                            divisor.inputs[1]->value.value_or(1) < 1 &&
                            evidence.quantityOf(*divisor.inputs[1]) != nullptr;
        if (undoes &&
            !question.mentions(
                "original originally before regular initial initially start begin beginning left remaining rest not")) {
            found.push_back(
                {Strength::Fair, term.line(),
                 QObject::tr("%1 works back to an amount before the change, which the question does not ask for.")
                     .arg(evidence.code(term))});
        }
        const auto isRate = [&](const Term& part) {
            const Tie* tie = part.op == Op::Number ? evidence.tieOf(part) : nullptr;
            return tie != nullptr && tie->quantity->kind == Quantity::Kind::Percent;
        };
        const bool growsItself =
            term.repeated && term.op == Op::Multiply && std::ranges::any_of(term.inputs, [&](const Term* input) {
                return input->op == Op::Merge && term.owner && input->node->text == term.owner->name;
            });
        if ((term.op == Op::Power || growsItself) && !question.mentions("compound compounded previous") &&
            drawsOn(term, isRate)) {
            found.push_back({question.mentions("original initial simple interest") ? Strength::Fair : Strength::Faint,
                             term.line(),
                             QObject::tr("%1 compounds the percentage, which the question does not say to do.")
                                 .arg(evidence.code(term))});
        }
    }
    return found;
}

} // namespace pal::explain
