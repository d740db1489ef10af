#include "core/explain/kinds/kinds.h"

#include <array>
#include <cmath>

namespace pal::explain {
namespace {

using Signed = std::pair<const Term*, bool>;

/// The operands of `a + b - c`, each with whether it is added.
void gatherOperands(const Term& sum, bool adds, std::vector<Signed>& operands) {
    if (sum.isSum()) {
        gatherOperands(*sum.inputs[0], adds, operands);
        gatherOperands(*sum.inputs[1], adds == (sum.op == Op::Add), operands);
    } else {
        operands.emplace_back(&sum, adds);
    }
}

/// A sum holds both a subtotal and a part of it, or takes off what its start has already lost.
Findings inSums(const Evidence& evidence) {
    constexpr std::size_t maxOperands = 20;
    const auto compares = [&](const Signed& operand) {
        const Quantity* quantity = evidence.quantityOf(*operand.first);
        return operand.first->op == Op::Number || (quantity != nullptr && evidence.comparisonOf(*quantity) != nullptr);
    };
    for (const Term& sum : evidence.flow.terms) {
        if (!sum.live || !sum.isSum() || (!sum.users.empty() && sum.users[0]->isSum())) {
            continue;
        }
        std::vector<Signed> operands;
        gatherOperands(sum, true, operands);
        for (const auto& [subtotal, adds] : std::span(operands).first(std::min(operands.size(), maxOperands))) {
            // In "7 red and 7 blue", one name may serve for both.
            const auto isGiven = [&term = *subtotal](const Quantity& quantity) { return term.is(quantity.value); };
            const auto times = std::ranges::count(operands, Signed(subtotal, adds));
            if (subtotal->op == Op::Variable && times > 1 &&
                times > std::ranges::count_if(evidence.question.quantities(), isGiven)) {
                return {{Strength::Fair, sum.line(),
                         QObject::tr("%1 stands twice in this sum.").arg(evidence.code(*subtotal))}};
            }
            if (subtotal->op != Op::Variable || !subtotal->inputs[0]->isSum()) {
                continue;
            }
            std::vector<Signed> parts;
            gatherOperands(*subtotal->inputs[0], adds, parts);
            const auto again = std::ranges::find_first_of(operands, parts);
            // One amount may well be given as another and some more, and both be counted.
            const bool isSubtotal = hasAny(subtotal->stems, "total sum combined remaining left after");
            if (again != operands.end() && isSubtotal && std::ranges::none_of(parts, compares)) {
                return {{Strength::Fair, sum.line(),
                         QObject::tr("%1 is counted twice: it is already in %2.")
                             .arg(evidence.code(*again->first), evidence.code(*subtotal))}};
            }
        }
    }
    return {};
}

/// Whether the answer goes with the square of the quantity, or with one over it.
bool isSquared(const Quantity& quantity, const Evidence& evidence) {
    std::array<double, 4> answers{};
    for (std::size_t at = 0; at < answers.size(); ++at) {
        const auto answer = evidence.answerIfScaled(quantity, static_cast<double>(at + 1));
        if (!answer) {
            return false;
        }
        answers[at] = *answer;
    }
    const auto [once, twice, thrice, fourTimes] = answers;
    const double bend = once - 2 * twice + thrice;
    return (std::abs(bend) > 1e-6 && same(twice - 2 * thrice + fourTimes, bend)) ||
           (once != 0 && same(once, 4 * twice) && same(once, 9 * thrice));
}

} // namespace

Findings countedTwice(const Evidence& evidence) {
    Findings found = inSums(evidence);
    for (const Quantity& quantity : evidence.question.quantities()) {
        if (quantity.kind != Quantity::Kind::Plain || quantity.value <= 2 || !evidence.isSure(quantity)) {
            continue;
        }
        const auto uses = evidence.operationsOn(quantity);
        if (uses.size() > 1 && isSquared(quantity, evidence) && !evidence.question.mentions("square area cube")) {
            const Term& again = *std::ranges::max(uses, {}, [](const Operation& use) { return use.step->index; }).step;
            found.push_back({Strength::Fair, again.line(),
                             QObject::tr("%1 is applied twice: %2 works on a value that already has it.")
                                 .arg(evidence.quote(quantity), evidence.code(again))});
        }
    }
    return found;
}

} // namespace pal::explain
