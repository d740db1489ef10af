#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings answerInHead(const Evidence& evidence) {
    const Term& step = evidence.lastStep();
    const bool isWritten = step.node->kind == "Constant" || (step.op == Op::Negate && step.isConstant());
    if (isWritten && !evidence.question.quantities().empty()) {
        return {{Strength::Strong, step.line(),
                 QObject::tr("The answer %1 is written down, not computed: the model worked it out in its head.")
                     .arg(evidence.code(step))}};
    }
    for (const Tie& tie : evidence.ties) {
        if (tie.form == Use::Form::Folded && tie.number->live && evidence.answer) {
            return {
                {Strength::Faint, tie.number->line(),
                 QObject::tr("%1 is not in the question: the model seems to have worked it out from %2 in its head.")
                     .arg(shown(*tie.number->value), evidence.quote(*tie.quantity))}};
        }
    }
    return {};
}

} // namespace pal::explain
