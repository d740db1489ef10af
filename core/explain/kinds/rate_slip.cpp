#include "core/explain/kinds/kinds.h"

#include <cmath>

namespace pal::explain {
namespace {

/// The two halves of a name such as `miles_per_hour`. One that is no rate has only a top.
struct RateName {
    Stems top;
    Stems bottom;
};

RateName rateNameOf(const Term& term) {
    RateName name;
    bool isBelow = false;
    for (const std::string& stem : term.stems) {
        isBelow = isBelow || stem == "per";
        if (isContent(stem)) {
            (isBelow ? name.bottom : name.top).push_back(stem);
        }
    }
    return name;
}

/// By their names, `miles * miles_per_hour` and `hours / miles_per_hour` have the rate upside down.
std::optional<Finding> upsideDown(const Term& step, const Term& rate, const Term& other, const Evidence& evidence) {
    const RateName name = rateNameOf(rate);
    const RateName amount = rateNameOf(other);
    if (name.top.empty() || name.bottom.empty() || amount.top.empty() || !amount.bottom.empty()) {
        return std::nullopt;
    }
    const bool isTop = without(amount.top, name.top).empty() && without(name.top, amount.top).empty();
    const bool isBottom = without(amount.top, name.bottom).empty() && hasStem(amount.top, name.bottom.front());
    if (isTop == isBottom || isTop != (step.op == Op::Multiply)) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, step.line(),
                   (isTop ? QObject::tr("By their names, %1 should be divided by %2, not multiplied.")
                          : QObject::tr("By their names, %1 should be multiplied by %2, not divided."))
                       .arg(evidence.code(other), evidence.code(rate))};
}

/// "3 tickets for $20" is the price of all three.
std::optional<Finding> totalAsRate(const Quantity& amount, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words clause = question.clauseAt(amount.first);
    if (amount.kind != Quantity::Kind::Plain || amount.per != nullptr || !evidence.isSure(amount) ||
        hasAny(question.sentenceAt(amount.first), "each per every apiece piece /")) {
        return std::nullopt;
    }
    const bool isMoney = amount.unit != nullptr && amount.unit->dimension == Dimension::Money;
    for (const Operation& use : evidence.operationsOn(amount)) {
        const Quantity* count = evidence.quantityOf(*use.other);
        if (use.op == Op::Multiply && count != nullptr && count->kind == Quantity::Kind::Plain && count->value > 1 &&
            question.word(count->first).clause == clause.front().clause && evidence.comparisonOf(*count) == nullptr &&
            count->unit == nullptr &&
            (hasAny(question.before(amount, 2), "total") ||
             (isMoney && question.word(std::max(amount.first, count->first) - 1).is("for on cost")))) {
            return Finding{Strength::Fair, use.step->line(),
                           QObject::tr("%1 seems to be for all %2 together, but %3 counts it for each.")
                               .arg(evidence.quote(amount), shown(count->value), evidence.code(*use.step))};
        }
    }
    return std::nullopt;
}

/// "$5 each" counts only once.
std::optional<Finding> eachAsTotal(const Quantity& amount, const Evidence& evidence) {
    if (amount.kind != Quantity::Kind::Plain || amount.value <= 1 || !evidence.isSure(amount) ||
        evidence.comparisonOf(amount) != nullptr) {
        return std::nullopt;
    }
    const Words next = evidence.question.after(amount, 3);
    const auto each = std::ranges::find_if(next, [](const Word& word) { return word.is("each apiece"); });
    if (each == next.end() || evidence.question.word(evidence.question.indexOf(*each) + 1).unit != nullptr ||
        evidence.question.word(evidence.question.indexOf(*each) + 1).text == "time" ||
        hasAny(evidence.question.asking(), "each one per")) {
        return std::nullopt;
    }
    const double moved =
        evidence.answerIfScaled(amount, 2).value_or(NAN) - evidence.answerIfScaled(amount, 1).value_or(NAN);
    if (!same(std::abs(moved), amount.value)) {
        return std::nullopt;
    }
    return Finding{
        Strength::Fair, evidence.tiesOf(amount)[0].number->line(),
        QObject::tr("The question says %1, but the answer counts it only once.")
            .arg(evidence.quote(evidence.question.between(amount.first, evidence.question.indexOf(*each) + 1)))};
}

/// Something that is done at so much an hour takes fewer hours the more that is.
std::optional<Finding> timeFromProduct(const Evidence& evidence) {
    const Question& question = evidence.question;
    const Unit* asked = question.askedUnit();
    const Quantity* rate = nullptr;
    for (const Quantity& quantity : question.quantities()) {
        const bool isTime = quantity.unit != nullptr && quantity.unit->dimension <= Dimension::Calendar;
        if (asked != nullptr && quantity.per == asked && !isTime && evidence.reachesAnswer(quantity)) {
            const auto isRate = [&](const Term& part) {
                return evidence.tieOf(part) != nullptr && evidence.tieOf(part)->quantity == &quantity;
            };
            const auto dividesByIt = [&](const Term& term) {
                return !term.value || (term.isQuotient() && drawsOn(*term.inputs[1], isRate));
            };
            if (evidence.anyLive(dividesByIt)) {
                return std::nullopt;
            }
            rate = &quantity;
        }
    }
    if (rate == nullptr) {
        return std::nullopt;
    }
    return Finding{Strength::Fair, evidence.answerLine(),
                   QObject::tr("To get %1 from %2, one divides by that rate, but the program never does.")
                       .arg(evidence.quote(question.askedThing()), evidence.quote(*rate))};
}

} // namespace

Findings rateSlip(const Evidence& evidence) {
    std::vector all{timeFromProduct(evidence)};
    for (const Term& step : evidence.flow.terms) {
        if (step.live && (step.op == Op::Multiply || step.isQuotient())) {
            all.push_back(upsideDown(step, *step.inputs[1], *step.inputs[0], evidence));
            all.push_back(step.op == Op::Multiply ? upsideDown(step, *step.inputs[0], *step.inputs[1], evidence)
                                                  : std::nullopt);
        }
    }
    for (const Quantity& quantity : evidence.question.quantities()) {
        all.push_back(totalAsRate(quantity, evidence));
        all.push_back(eachAsTotal(quantity, evidence));
    }
    return gathered(all);
}

} // namespace pal::explain
