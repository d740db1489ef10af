#include "core/explain/kinds/kinds.h"

#include "core/explain/reading/relevance.h"

#include <cmath>

namespace pal::explain {
namespace {

constexpr WordList restWords = "remaining remainder rest left leftover";

/// "Half of the rest" is taken of an amount from which nothing has gone.
std::optional<Finding> notOfTheRest(const Quantity& share, const Operation& use, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words of = question.after(share, 5);
    const auto rest = std::ranges::find_if(of, [](const Word& word) { return word.is(restWords); });
    if (!share.isPart() || share.unit != nullptr || rest == of.end() ||
        hasAny(question.before(share, 2), "had has have")) {
        return std::nullopt;
    }
    const auto takesAway = [&](const Term& part) {
        const Tie* tie = evidence.tieOf(part);
        return part.op == Op::Subtract || !part.value || hasAny(part.stems, restWords) ||
               (part.op == Op::Number && tie == nullptr && *part.value < 1) ||
               (tie != nullptr && (tie->offset != 0 || tie->form == Use::Form::Reciprocal));
    };
    if (use.op != Op::Multiply) {
        return std::nullopt;
    }
    const QString said = evidence.quote(question.between(share.first, question.indexOf(*rest) + 1));
    if (drawsOn(*use.other, takesAway)) {
        const Quantity& last = &share == question.quantities().data() ? share : *std::prev(&share);
        const auto isLast = [&](const Term& part) {
            return !part.value || (evidence.tieOf(part) != nullptr && evidence.tieOf(part)->quantity == &last);
        };
        if (&last == &share || last.isMinor() || !evidence.isSure(last) || !evidence.reachesAnswer(last) ||
            drawsOn(*use.other, isLast)) {
            return std::nullopt;
        }
        return Finding{Strength::Fair, use.step->line(),
                       QObject::tr("The question says %1, but %2 takes it before %3 has been counted.")
                           .arg(said, evidence.code(*use.step), evidence.quote(last))};
    }
    return Finding{Strength::Strong, use.step->line(),
                   QObject::tr("The question says %1, but %2 takes it of an amount from which nothing has gone.")
                       .arg(said, evidence.code(*use.step))};
}

/// Where the first amount is asked for, a share of it cannot be had from what is left at the end.
std::optional<Finding> ofTheEnd(const Quantity& share, const Operation& use, const Evidence& evidence) {
    const Question& question = evidence.question;
    if (!share.isPart() || share.unit != nullptr || use.op != Op::Multiply || !asksForStart(question) ||
        use.other->source().op == Op::Call) {
        return std::nullopt;
    }
    const bool isChange = hasAny(question.after(share, 2), "discount off increase decrease raise");
    const auto isLater = [&](const Term& part) {
        const Tie* tie = evidence.tieOf(part);
        return tie != nullptr && !tie->quantity->isPart() &&
               (isChange || hasAny(question.clauseAt(tie->quantity->first), "left remaining remain now"));
    };
    const auto isUnknown = [](const Term& part) { return part.op == Op::Call || part.op == Op::Merge; };
    if (!drawsOn(*use.other, isLater) || drawsOn(*use.other, isUnknown) || evidence.flow.pullOf(*use.step).lowers) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, use.step->line(),
                   QObject::tr("%1 is a share of the earlier amount, but %2 takes it of the later one.")
                       .arg(evidence.quote(share), evidence.code(*use.step))};
}

bool isGivenTotal(const Term& term, const Evidence& evidence) {
    const Quantity* given = evidence.quantityOf(term);
    return given != nullptr && (hasAny(term.stems, "total sum combined") ||
                                hasAny(evidence.question.clauseAt(given->first), "together combined altogether sum"));
}

/// "Twice as many cats as dogs" sets two parts against each other, and says nothing of their total.
std::optional<Finding> ofTheTotal(const Comparison& said, const Operation& use, const Evidence& evidence) {
    if (use.target() == nullptr || !said.scales || said.object.empty() || use.step->isSum() ||
        !isGivenTotal(*use.other, evidence) || hasAny(said.object, "total all whole") ||
        overlap(without(use.other->stems, use.target()->stems), said.object) > 0) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, use.step->line(),
                   QObject::tr("%1 compares two parts, but %2 applies it to their total.")
                       .arg(evidence.quote(said.whole), evidence.code(*use.step))};
}

std::optional<Finding> notOfTheSum(const Comparison& said, const Operation& use, const Evidence& evidence) {
    const auto adds = [](const Term& part) {
        return part.isSum() || !part.value || part.op == Op::Call || hasAny(part.stems, "total combined sum");
    };
    if (!said.isOfSum || said.multiple != nullptr || !evidence.isSure(*said.quantity) || use.op == Op::Divide ||
        drawsOn(*use.other, adds)) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, use.step->line(),
                   QObject::tr("%1 speaks of several amounts together, but %2 starts from one.")
                       .arg(evidence.quote(said.whole), evidence.code(*use.step))};
}

/// "Half that number" goes back to the amount just before it.
std::optional<Finding> notOfThat(const Comparison& said, const Operation& use, const Evidence& evidence) {

    const Quantity* base = evidence.quantityOf(*use.other);
    if (!said.refersBack || base == nullptr || base < said.quantity || !evidence.isSure(*base) ||
        use.op != Op::Multiply) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, use.step->line(),
                   QObject::tr("%1 goes back to an earlier amount, but %2 takes it of a later one.")
                       .arg(evidence.quote(said.whole), evidence.code(*use.step))};
}

/// Of a total that is split 2:3, the first part is 2/5 and not 2/3.
std::optional<Finding> ratioAsShare(const Term& step, const Evidence& evidence) {
    for (const auto& [total, ratio] :
         {std::pair(step.inputs[0], step.inputs[1]), std::pair(step.inputs[1], step.inputs[0])}) {
        const Term& quotient = ratio->source();
        const Quantity* top = quotient.isQuotient() ? evidence.quantityOf(*quotient.inputs[0]) : nullptr;
        const Quantity* bottom = top == nullptr ? nullptr : evidence.quantityOf(*quotient.inputs[1]);
        if (bottom != nullptr && std::abs(top->first - bottom->first) == 1 && isGivenTotal(*total, evidence) &&
            evidence.question.mentions("ratio")) {
            return Finding{
                Strength::Strong, step.line(),
                QObject::tr("A total in the ratio %1:%2 has %3 parts, but %4 takes the ratio itself as a share.")
                    .arg(shown(top->value), shown(bottom->value), shown(top->value + bottom->value),
                         evidence.code(step))};
        }
    }
    return std::nullopt;
}

} // namespace

Findings wrongBase(const Evidence& evidence) {
    std::vector<std::optional<Finding>> all;
    for (const Quantity& quantity : evidence.question.quantities()) {
        const Comparison* said = evidence.comparisonOf(quantity);
        const auto uses =
            quantity.isPart() || said != nullptr ? evidence.operationsOn(quantity) : std::vector<Operation>();
        // A number that is used again may be used rightly there.
        if (uses.size() != 1) {
            continue;
        }
        all.push_back(notOfTheRest(quantity, uses[0], evidence));
        all.push_back(ofTheEnd(quantity, uses[0], evidence));
        if (said != nullptr) {
            all.push_back(ofTheTotal(*said, uses[0], evidence));
            all.push_back(notOfTheSum(*said, uses[0], evidence));
            all.push_back(notOfThat(*said, uses[0], evidence));
        }
    }
    for (const Term& step : evidence.flow.terms) {
        if (step.live && step.op == Op::Multiply) {
            all.push_back(ratioAsShare(step, evidence));
        }
    }
    return gathered(all);
}

} // namespace pal::explain
