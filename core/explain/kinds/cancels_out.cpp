#include "core/explain/kinds/kinds.h"

#include <cmath>

namespace pal::explain {
namespace {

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
        if (const auto slope = evidence.flow.slopeOf(*tie.number); slope && std::abs(*slope) < 1e-9) {
            // What two sides have in common drops out of their difference or ratio.
            const bool compares =
                hasAny(evidence.question.asking(), "than difference percent percentage fraction times");
            found.push_back({compares ? Strength::Faint : Strength::Fair, evidence.answerLine(),
                             QObject::tr("%1 cancels out: the answer would be the same whatever that number was.")
                                 .arg(evidence.quote(*tie.quantity))});
        }
    }
    return found;
}

} // namespace pal::explain
