#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {
namespace {

bool allowsNegatives(const Question& question) {
    return question.mentions("negative minus temperature celsius fahrenheit elevation altitude debt overdraft integer "
                             "equation coordinate slope evaluate") ||
           hasOutsizedNumber(question) ||
           std::ranges::any_of(question.quantities(), [](const Quantity& quantity) { return quantity.value < 0; });
}

} // namespace

Findings negative(const Evidence& evidence) {
    const auto isNegative = [](const Term& term) {
        const auto dropsSign = [](const Term* user) {
            const bool cancels = user->isQuotient() && user->value > 0;
            return user->calls("abs max") || cancels || user->op == Op::Power;
        };
        const bool isResult = term.op == Op::Variable || (term.op == Op::Subtract && !term.users.empty() &&
                                                          term.users[0]->op != Op::Variable && !term.users[0]->isSum());
        return term.live && isResult && term.value.value_or(0) < -1e-9 && !term.source().isConstant() &&
               std::ranges::none_of(term.users, dropsSign);
    };
    const auto first = std::ranges::find_if(evidence.flow.terms, isNegative);
    const bool endsBelow = evidence.answer.value_or(0) < -1e-9;
    if ((first == evidence.flow.terms.end() && !endsBelow) || allowsNegatives(evidence.question)) {
        return {};
    }
    if (first == evidence.flow.terms.end()) {
        return {{Strength::Fair, evidence.answerLine(),
                 QObject::tr("The answer is %1, but nothing in the question can be below zero.")
                     .arg(shown(*evidence.answer))}};
    }
    const Term& sum = first->source();
    const QString advice = sum.op == Op::Subtract && sum.inputs[0]->value >= 0 && sum.inputs[1]->value
                               ? QObject::tr(" It takes %1 from %2: is that the right way round?")
                                     .arg(shown(*sum.inputs[1]->value), shown(*sum.inputs[0]->value))
                               : "";
    return {{Strength::Fair, first->line(),
             QObject::tr("%1 is %2, but nothing in the question can be below zero.")
                     .arg(evidence.code(*first), shown(*first->value)) +
                 advice}};
}

} // namespace pal::explain
