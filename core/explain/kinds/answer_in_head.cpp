#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings answerInHead(const Evidence& evidence) {
    const Term& step = evidence.lastStep();
    const bool isWritten = step.node->kind == "Constant" || (step.op == Op::Negate && step.isConstant());
    if (!isWritten || evidence.question.quantities().empty()) {
        return {};
    }
    return {{Strength::Strong, step.line(),
             QObject::tr("The answer %1 is written down, not computed: the model worked it out in its head.")
                 .arg(evidence.code(step))}};
}

} // namespace pal::explain
