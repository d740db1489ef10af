#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {

Findings unusedQuantity(const Evidence& evidence) {
    Findings found;
    for (const Quantity& quantity : evidence.question.quantities()) {
        if (const Need need = !evidence.tiesOf(quantity).empty() ? Need::None : needFor(quantity, evidence);
            need != Need::None) {
            found.push_back({need == Need::Likely ? Strength::Fair : Strength::Faint, evidence.answerLine(),
                             QObject::tr("The question says %1, but the program never uses that number.")
                                 .arg(evidence.quote(quantity))});
        }
    }
    return found;
}

} // namespace pal::explain
