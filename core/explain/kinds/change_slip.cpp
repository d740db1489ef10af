#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// 1 for "20% more" and "rises by 20%", -1 for "20% off", and 0 for a share that changes nothing.
int directionOf(const Quantity& share, const Question& question) {
    const auto says = [&](std::string_view after, std::string_view before) {
        const Words lead = question.before(share, 4);
        return hasAny(question.after(share, 2), after) ||
               (!lead.empty() && lead.back().text == "by" && hasAny(lead, before));
    };
    return int(says("more higher longer larger bigger greater heavier increase raise",
                    "increase increased rise rose raise raised grow grew")) -
           int(says("less fewer lower shorter smaller cheaper lighter off discount",
                    "decrease decreased reduce reduced drop dropped fell fall cut"));
}

/// The first sum or difference that the number goes into, by way of products and names alone.
const Term* firstSum(const Term& number, const Term*& side) {
    for (side = &number; side->users.size() == 1 && side->op != Op::Merge; side = side->users[0]) {
        if (side->users[0]->isSum()) {
            return side->users[0];
        }
    }
    return nullptr;
}

} // namespace

Findings changeSlip(const Evidence& evidence) {
    const Question& question = evidence.question;
    Findings found;
    for (const Tie& tie : evidence.ties) {
        const Quantity& share = *tie.quantity;
        const int direction =
            share.isPart() && share.unit == nullptr && tie.number->live ? directionOf(share, question) : 0;
        const Term* side = nullptr;
        const Term* sum = firstSum(*tie.number, side);
        if (direction == 0 || !side->value || (!tie.isDirect() && tie.offset == 0)) {
            continue;
        }
        const int done = tie.offset != 0                ? (tie.factor > 0 ? 1 : -1)
                         : sum && sum->inputs[0]->is(1) ? (sum->op == Op::Add ? 1 : -1)
                                                        : 0;
        if (done == -direction) {
            found.push_back({Strength::Fair, tie.offset != 0 ? tie.number->line() : sum->line(),
                             (direction > 0 ? QObject::tr("%1 is a rise, but the program takes it off.")
                                            : QObject::tr("%1 is a fall, but the program adds it on."))
                                 .arg(evidence.quote(share))});
        }
        // Only the change is worked out, and what it is a change of is never joined to it.
        const auto joinsBase = [&](const Term* other) {
            return other != side && (other->is(1) || other->is(100) ||
                                     drawsOn(*side, [&](const Term& part) { return part.value == other->value; }));
        };
        const bool asksForChange =
            hasAny(question.asking(), "save saved more less increase decrease discount difference raise extra profit");
        const bool isAlone = sum == nullptr
                                 ? side->users.empty()
                                 : sum->op == Op::Add && direction < 0 && std::ranges::none_of(sum->inputs, joinsBase);
        if (tie.offset == 0 && isAlone && !asksForChange) {
            found.push_back({Strength::Fair, tie.number->line(),
                             QObject::tr("%1 is a change, but the program takes that share for the new amount.")
                                 .arg(evidence.quote(share))});
        }
    }
    return found;
}

} // namespace pal::explain
