#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {
namespace {

/// A function's line is gone through at each call, and one use is enough.
bool isUsedAnywhere(const Term& variable, const Evidence& evidence) {
    return evidence.anyLive([&](const Term& term) { return term.node == variable.node; });
}

/// Whether the same value reaches the answer without this name: its number is typed again, or its sum is done again.
bool hasStandIn(const Term& variable, const Evidence& evidence) {
    const Term& own = variable.source();
    const Quantity* quantity = evidence.quantityOf(own);
    const bool isSaidAgain = quantity != nullptr && needFor(*quantity, evidence) == Need::None;
    return evidence.anyLive([&](const Term& term) {
        if (!term.is(*variable.value)) {
            return false;
        }
        if (term.op == Op::Number) {
            const Tie* tie = evidence.tieOf(term);
            return tie == nullptr || tie->quantity == quantity || !tie->isDirect() || isSaidAgain;
        }
        return own.op == Op::Number ? quantity == nullptr
                                    : term.op == own.op && std::ranges::is_permutation(term.inputs, own.inputs, {},
                                                                                       &Term::value, &Term::value);
    });
}

Need needOf(const Term& variable, const Evidence& evidence) {
    if (!variable.value) {
        return variable.source().op == Op::Call ? Need::None : evidence.answer ? Need::Likely : Need::Doubtful;
    }
    if (hasStandIn(variable, evidence) || (variable.source().op == Op::Number && (variable.is(0) || variable.is(1)))) {
        return Need::None;
    }
    const Quantity* quantity = evidence.quantityOf(variable);
    // The model thought it worth a name, which counts for more than a guess that it is only a label.
    if (quantity != nullptr) {
        return evidence.flow.sums() > 2 ? Need::Likely : needFor(*quantity, evidence);
    }
    return variable.source().op == Op::Number ? Need::Doubtful : Need::Likely;
}

} // namespace

Findings unusedValue(const Evidence& evidence) {
    constexpr int maxLookedAt = 20;
    int lookedAt = 0;
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        const bool isSet = term.op == Op::Variable && term.node->kind == "Name";
        // Of a chain of unused values, the last is the one that was forgotten.
        if (!isSet || term.live || !term.users.empty() || isUsedAnywhere(term, evidence)) {
            continue;
        }
        if (++lookedAt > maxLookedAt) {
            break;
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
