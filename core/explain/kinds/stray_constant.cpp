#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings strayConstant(const Evidence& evidence) {
    const Question& question = evidence.question;
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        if (term.op != Op::Number || !term.live || term.inText || !term.name.empty() || term.is(1) ||
            evidence.tieOf(term) != nullptr || isStructural(term, question) ||
            isCommonKnowledge(*term.value, question)) {
            continue;
        }
        const bool isGiven = std::ranges::any_of(question.quantities(),
                                                 [&](const Quantity& quantity) { return term.is(quantity.value); });
        const Term* user = term.users.empty() ? nullptr : term.users[0];
        if (isGiven || user == nullptr || user->op == Op::Call) {
            continue;
        }
        // A small whole number may count things that the question names one by one.
        const bool mayCount = isWhole(*term.value) && *term.value <= 7;
        // An average divides by as many as it adds.
        const bool averages =
            user->isQuotient() && user->inputs[0]->source().op == Op::Add && question.mentions("average mean");
        if (mayCount && averages) {
            continue;
        }
        if (term.is(2) && question.mentions("both pair couple twin back round half parent")) {
            continue;
        }
        found.push_back({mayCount ? Strength::Faint : Strength::Fair, term.line(),
                         (mayCount ? QObject::tr("The question has no %1. Does it count the right things?")
                                   : QObject::tr("%1 comes from nowhere: the question has no such number."))
                             .arg(shown(*term.value))});
    }
    return found;
}

} // namespace pal::explain
