#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {
namespace {

/// A function's line is gone through at each call, and one use is enough.
bool isUsedAnywhere(const Term& variable, const Evidence& evidence) {
    return evidence.anyLive([&](const Term& term) { return term.node == variable.node; });
}

/// Whether the same value reaches the answer without this name, as when its number is typed again.
bool hasStandIn(const Term& variable, const Evidence& evidence) {
    return evidence.anyLive([&](const Term& term) { return term.is(*variable.value); });
}

Need needOf(const Term& variable, const Evidence& evidence) {
    if (!variable.value || variable.is(0) || variable.is(1)) {
        return variable.value || variable.source().op == Op::Call ? Need::None : Need::Doubtful;
    }
    if (hasStandIn(variable, evidence)) {
        return Need::None;
    }
    const Quantity* quantity = evidence.quantityOf(variable);
    // The model thought it worth a name, which counts for more than a guess that it is only a label.
    const bool hasUnit = quantity != nullptr && quantity->unit != nullptr && evidence.flow.sums() > 2;
    return hasUnit                          ? Need::Likely
           : quantity != nullptr            ? needFor(*quantity, evidence)
           : variable.source().isConstant() ? Need::Doubtful
                                            : Need::Likely;
}

} // namespace

Findings unusedValue(const Evidence& evidence) {
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        const bool isSet = term.op == Op::Variable && term.node->kind == "Name";
        // Of a chain of unused values, the last is the one that was forgotten.
        if (!isSet || term.live || !term.users.empty() || isUsedAnywhere(term, evidence)) {
            continue;
        }
        if (const Need need = needOf(term, evidence); need != Need::None) {
            const QString name = evidence.code(term) + (term.value ? " (" + shown(*term.value) + ')' : "");
            found.push_back(
                {need == Need::Likely ? Strength::Fair : Strength::Faint, term.line(),
                 (term.source().isConstant() ? QObject::tr("%1 is set, but never reaches the answer.")
                                             : QObject::tr("%1 is worked out, but never reaches the answer."))
                     .arg(name)});
        }
    }
    return found;
}

} // namespace pal::explain
