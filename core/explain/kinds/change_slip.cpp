#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {
namespace {

/// 1 for "20% more" and "rises by 20%", -1 for "20% off", and 0 for a share that changes nothing.
int directionOf(const Quantity& share, const Question& question) {
    const auto says = [&](const WordList& after, const WordList& before) {
        const Words lead = question.before(share, 6);
        return hasAny(question.after(share, 2), after) ||
               (!lead.empty() && lead.back().text == "by" && hasAny(lead, before));
    };
    return int(says("more higher longer larger bigger greater heavier taller increase raise",
                    "increase increased rise rose raise raised grow grew up")) -
           int(says("less fewer lower shorter smaller cheaper lighter off discount decrease",
                    "decrease decreased reduce reduced drop dropped fell fall cut down"));
}

} // namespace

Findings changeSlip(const Evidence& evidence) {
    const Question& question = evidence.question;
    // Working back to an earlier amount undoes the change, which is for `wrong_base` to check.
    if (asksForStart(question)) {
        return {};
    }
    Findings found;
    for (const Quantity& share : question.quantities()) {
        const auto uses =
            share.isPart() && share.unit == nullptr ? evidence.operationsOn(share) : std::vector<Operation>();
        if (uses.size() != 1 || uses[0].op != Op::Multiply || !uses[0].other->value) {
            continue;
        }
        const Operation& use = uses[0];
        const int direction = directionOf(share, question);
        if (direction == 0) {
            if (share.kind == Quantity::Kind::Percent && use.own->is(1 + share.part()) &&
                question.word(share.last + 1).is("of as") &&
                !question.mentions("tax tip fee interest increase increased increasing raise more additional extra add "
                                   "added plus bonus grow")) {
                found.push_back({Strength::Fair, use.step->line(),
                                 QObject::tr("%1 is a share, but %2 treats it as a rise.")
                                     .arg(evidence.quote(share), evidence.code(*use.step))});
            }
            continue;
        }
        const auto reaches = [&](double factor) {
            return evidence.anyLive([&](const Term& term) { return term.is(*use.other->value * factor); });
        };
        if (reaches(1 + direction * share.part())) {
            continue;
        }
        const bool asksForChange = hasAny(question.asking(), "save saved saving more less increase decrease discount "
                                                             "difference raise extra profit");
        const Pull pull = evidence.flow.pullOf(*use.step);
        if (use.own->is(1 - direction * share.part()) && !use.own->is(share.part())) {
            found.push_back({Strength::Strong, use.step->line(),
                             (direction > 0 ? QObject::tr("%1 is a rise, but the program takes it off.")
                                            : QObject::tr("%1 is a fall, but the program adds it on."))
                                 .arg(evidence.quote(share))});
        } else if (!asksForChange && (direction > 0 || !pull.lowers)) {
            found.push_back({Strength::Fair, use.step->line(),
                             (direction > 0 ? QObject::tr("%1 is a rise, but it is never added to %2.")
                                            : QObject::tr("%1 is a fall, but it is never taken from %2."))
                                 .arg(evidence.quote(share), evidence.code(*use.other))});
        }
    }
    return found;
}

} // namespace pal::explain
