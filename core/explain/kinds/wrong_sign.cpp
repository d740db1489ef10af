#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/relevance.h"

namespace pal::explain {
namespace {

constexpr WordList gains = "receive received find gain gained collect collected add added earn earned win join joined";
constexpr WordList losses = "lose eat spend use give sell passe passed threw throw broke donated donate remove "
                            "removed drank drink stole stolen";

/// 1 for what comes in, -1 for what goes out, and 0 where the verb does not say.
int flowOf(const Quantity& quantity, const Question& question) {
    const Words lead = question.before(quantity, 3);
    const bool isMoney = quantity.unit != nullptr && quantity.unit->dimension == Dimension::Money;
    const Words thing = question.thingOf(quantity);
    const Words asked = question.askedThing();
    const bool isAskedAbout = asked.empty()   ? isMoney != hasAny(question.asking(), "many")
                              : thing.empty() ? !isMoney
                                              : hasStem(asked, thing.back().stem);
    if (quantity.kind != Quantity::Kind::Plain || !isAskedAbout || hasAny(lead, "him her them me another with") ||
        hasAny(question.after(quantity, 3), "him") || (!lead.empty() && lead.back().capital) ||
        (isMoney && hasAny(lead, "sell"))) {
        return 0;
    }
    return int(hasAny(lead, gains) || (!isMoney && hasAny(lead, "buy"))) -
           int(hasAny(lead, losses) || (isMoney && hasAny(lead, "pay cost")));
}

/// The way that a quantity should move the answer, as 1 or -1, or else 0.
int dueDirection(const Quantity& quantity, const Question& question) {
    const Words asking = question.asking();
    if (hasAny(asking, "than difference more need")) {
        return 0;
    }
    if (asksForStart(question)) {
        return -flowOf(quantity, question);
    }
    if (hasAny(asking, "left now remain remaining still") || (asking.back().text == "have" && !hasAny(asking, "did"))) {
        return flowOf(quantity, question);
    }
    const Words next = question.after(quantity, 2);
    return hasAny(asking, "pay cost spend") && !hasAny(asking, "save")
               ? int(hasAny(next, "tax tip fee")) - int(hasAny(next, "off discount coupon"))
               : 0;
}

} // namespace

Findings wrongSign(const Evidence& evidence) {
    const Question& question = evidence.question;
    Findings found;
    for (const Quantity& quantity : question.quantities()) {
        const int due = evidence.isSure(quantity) && evidence.comparisonOf(quantity) == nullptr
                            ? dueDirection(quantity, question)
                            : 0;
        const Pull pull = due == 0 ? Pull() : evidence.pullOf(quantity);
        if (pull.raises == pull.lowers || pull.raises == (due > 0)) {
            continue;
        }
        const auto uses = evidence.operationsOn(quantity);
        const auto sum = std::ranges::find_if(uses, [](const Operation& use) { return use.step->isSum(); });
        const int lead = static_cast<int>(question.before(quantity, 2).size());
        const int tail = static_cast<int>(question.thingOf(quantity).size());
        found.push_back(
            {Strength::Fair, sum == uses.end() ? evidence.answerLine() : sum->step->line(),
             (due < 0 ? QObject::tr("The question says %1, which should lower the answer, but it only raises it.")
                      : QObject::tr("The question says %1, which should raise the answer, but it only lowers it."))
                 .arg(evidence.quote(question.between(quantity.first - lead, quantity.last + 1 + tail)))});
    }
    return found;
}

} // namespace pal::explain
