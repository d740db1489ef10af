#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// 1 for what comes in, -1 for what goes out, and 0 where the verb does not say.
int directionOf(const Quantity& quantity, const Question& question) {
    const Words lead = question.before(quantity, 3);
    const bool in = hasAny(lead, "receive received find gain gained collected picked added earned win");
    const bool out = hasAny(lead, "lose eat spend use give sell passed passe threw broke donated removed");
    return quantity.kind != Quantity::Kind::Plain || hasAny(lead, "him her them me another") ||
                   (!lead.empty() && lead.back().capital)
               ? 0
               : int(in) - int(out);
}

} // namespace

Findings wrongSign(const Evidence& evidence) {
    const Words asking = evidence.question.asking();
    const bool looksBack = hasAny(asking, "start started begin began beginning originally initially original before");
    const bool asksWhatIsLeft = hasAny(asking, "left now remain remaining");
    if (looksBack == asksWhatIsLeft || hasAny(asking, "than difference")) {
        return {};
    }
    Findings found;
    for (const Tie& tie : evidence.ties) {
        const int direction = tie.isDirect() ? directionOf(*tie.quantity, evidence.question) : 0;
        const auto slope = direction == 0 ? std::nullopt : evidence.flow.slopeOf(*tie.number);
        if (slope && same(*slope, looksBack ? direction : -direction)) {
            const Words lead = evidence.question.before(*tie.quantity, 3);
            const QString said = evidence.quote(
                evidence.question.between(tie.quantity->first - static_cast<int>(lead.size()), tie.quantity->last + 1));
            found.push_back(
                {Strength::Fair, evidence.answerLine(),
                 (*slope > 0
                      ? QObject::tr("The question says %1, so that should be taken off the answer, but it is added.")
                      : QObject::tr(
                            "The question says %1, so that should be added to the answer, but it is taken off."))
                     .arg(said)});
        }
    }
    return found;
}

} // namespace pal::explain
