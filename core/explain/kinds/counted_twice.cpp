#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings countedTwice(const Evidence& evidence) {
    for (const Term& term : evidence.flow.terms) {
        if (!term.live || term.op != Op::Variable || term.inputs[0]->op != Op::Add) {
            continue;
        }
        const auto addends = addendsOf(*term.inputs[0]);
        for (const Term* subtotal : addends) {
            if (subtotal->op != Op::Variable || subtotal->inputs[0]->op != Op::Add ||
                !hasAny(subtotal->stems, "total sum combined")) {
                continue;
            }
            const auto parts = addendsOf(*subtotal->inputs[0]);
            const auto again = std::ranges::find_first_of(addends, parts);
            if (again != addends.end()) {
                return {{Strength::Fair, term.line(),
                         QObject::tr("%1 is counted twice: it is already in %2.")
                             .arg(evidence.code(**again), evidence.code(*subtotal))}};
            }
        }
    }
    return {};
}

} // namespace pal::explain
