#include "core/explain/kinds/kinds.h"

namespace pal::explain {

Findings wrongBase(const Evidence& evidence) {
    const Question& question = evidence.question;
    Findings found;
    for (const Tie& tie : evidence.ties) {
        const Quantity& share = *tie.quantity;
        const Words of = question.after(share, 5);
        if (!share.isPart() || !tie.number->live || !hasAny(of, "remaining remainder rest left leftover") ||
            tie.form == Use::Form::Denominator) {
            continue;
        }
        // Up to the first sum that takes the share of something.
        const Term* taken = tie.number;
        while (!taken->users.empty() && taken->op != Op::Merge &&
               (taken->source().isConstant() || (taken->value && *taken->value <= 1))) {
            taken = taken->users[0];
        }
        const auto takesAway = [&](const Term& part) {
            const Tie* other = part.op == Op::Number ? evidence.tieOf(part) : nullptr;
            return part.op == Op::Subtract || !part.value ||
                   (other != nullptr && (other->offset != 0 || other->form == Use::Form::Reciprocal) &&
                    other->quantity != &share) ||
                   hasAny(part.stems, "remaining remainder rest left leftover");
        };
        if ((taken->op == Op::Multiply || taken->isQuotient()) && !drawsOn(*taken, takesAway)) {
            found.push_back(
                {Strength::Fair, taken->line(),
                 QObject::tr("The question says %1, but %2 takes it of an amount from which nothing has gone.")
                     .arg(evidence.quote(question.between(share.first, share.last + 1 + static_cast<int>(of.size()))),
                          evidence.code(*taken))});
        }
    }
    return found;
}

} // namespace pal::explain
