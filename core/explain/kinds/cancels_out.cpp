#include "core/explain/kinds/kinds.h"

#include <cmath>

namespace pal::explain {

Findings cancelsOut(const Evidence& evidence) {
    // An odd factor, so that no two effects cancel by chance.
    constexpr double times = 1.3671875;
    Findings found;
    for (const Quantity& quantity : evidence.question.quantities()) {
        // A small number that is typed twice may well be two things.
        const bool isUnclear = quantity.isMinor() || (quantity.value <= 12 && evidence.spellingsOf(quantity) > 1);
        const Pull pull = isUnclear ? Pull() : evidence.pullOf(quantity);
        const auto moved = pull.raises && pull.lowers ? evidence.answerIfScaled(quantity, times) : std::nullopt;
        if (moved && std::abs(*moved - evidence.answerIfScaled(quantity, 1).value_or(NAN)) < 1e-9) {
            // What two sides have in common drops out of their difference or ratio.
            const bool compares =
                hasAny(evidence.question.asking(), "than more difference percent percentage fraction times");
            found.push_back({compares ? Strength::Faint : Strength::Fair, evidence.answerLine(),
                             QObject::tr("%1 cancels out: the answer would be the same whatever that number was.")
                                 .arg(evidence.quote(quantity))});
        }
    }
    return found;
}

} // namespace pal::explain
