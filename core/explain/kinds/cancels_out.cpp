#include "core/explain/kinds/kinds.h"

#include <map>

namespace pal::explain {
namespace {

/// The answer with one number nudged, if arithmetic alone decides it.
std::optional<double> nudged(const Flow& flow, const Term& number) {
    std::map<const Term*, double> values{{&number, *number.value * 1.0371 + 0.0173}};
    for (const Term& term : flow.terms) {
        if (term.live && std::ranges::any_of(term.inputs, [&](const Term* input) { return values.contains(input); })) {
            if (!term.value || term.op == Op::FloorDivide || term.op == Op::Call) {
                return std::nullopt;
            }
            const auto valueOf = [&](const Term* input) {
                return values.contains(input) ? values[input] : *input->value;
            };
            values[&term] = applied(term.op, valueOf(term.inputs.front()), valueOf(term.inputs.back()));
        }
    }
    return values.contains(flow.answer) ? std::optional(values[flow.answer]) : std::nullopt;
}

/// Only a value that is used twice can undo itself.
bool forks(const Term& number) {
    for (const Term* at = &number; !at->users.empty() && at->op != Op::Merge; at = at->users[0]) {
        if (at->users.size() > 1) {
            return true;
        }
    }
    return false;
}

} // namespace

Findings cancelsOut(const Evidence& evidence) {
    Findings found;
    for (const Tie& tie : evidence.ties) {
        if (!tie.number->live || !tie.isDirect() || tie.quantity->isMinor() || !forks(*tie.number) ||
            std::ranges::count(evidence.ties, tie.quantity, &Tie::quantity) > 1) {
            continue;
        }
        if (const auto answer = nudged(evidence.flow, *tie.number); answer && evidence.flow.answer->is(*answer)) {
            found.push_back({Strength::Faint, evidence.answerLine(),
                             QObject::tr("%1 cancels out: the answer would be the same whatever that number was.")
                                 .arg(evidence.quote(*tie.quantity))});
        }
    }
    return found;
}

} // namespace pal::explain
