#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings dateSlip(const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words asking = question.asking();
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        const bool countsDays =
            term.op == Op::Number && term.live && term.name == "days" && evidence.tieOf(term) == nullptr;
        if (countsDays &&
            (term.is(30) || term.is(31) ? question.mentions("month") : term.is(365) && question.mentions("year"))) {
            found.push_back({Strength::Fair, term.line(),
                             QObject::tr("Months and years differ in length, so %1 days may miss the date.")
                                 .arg(shown(*term.value))});
        }
    }
    const auto lastShift = std::find_if(evidence.flow.terms.rbegin(), evidence.flow.terms.rend(), [](const Term& term) {
        return term.live && term.isSum() && term.inputs[1]->source().calls("timedelta relativedelta");
    });
    const bool back = hasAny(asking, "ago yesterday before earlier");
    const bool on = hasAny(asking, "tomorrow later after from");
    if (lastShift != evidence.flow.terms.rend() && back != on && (lastShift->op == Op::Subtract) != back &&
        !drawsOn(*lastShift->inputs[1], [](const Term& part) { return part.op == Op::Negate; })) {
        found.push_back({Strength::Fair, lastShift->line(),
                         (back ? QObject::tr("The question asks for an earlier date, but %1 goes forward.")
                               : QObject::tr("The question asks for a later date, but %1 goes back."))
                             .arg(evidence.code(*lastShift))});
    }
    return found;
}

} // namespace pal::explain
