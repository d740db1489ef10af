#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

bool movesInTime(const Quantity& quantity, const Question& question) {
    return quantity.unit == unitNamed("year") &&
           (question.word(quantity.first - 1).is("in after") || question.word(quantity.last + 2).is("ago later from"));
}

/// Whether the sentence that moves in time sets two people's ages of that time against each other, or adds them.
bool holdsTwoAges(const Quantity& years, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Words sentence = question.sentenceAt(years.first);
    const auto sum =
        std::ranges::find_if(sentence, [](const Word& word) { return word.is("sum total combined together"); });
    if (sum != sentence.end()) {
        const int at = question.indexOf(*sum);
        return hasAny(sentence, "age old") && !hasAny(question.between(at, at + 6), "now");
    }
    return hasAny(question.asking(), "age old") && !hasAny(question.asking(), "will was were ago") &&
           std::ranges::any_of(evidence.comparisons, [&](const Comparison& said) {
               return said.scales && question.word(said.quantity->first).sentence == sentence.front().sentence &&
                      hasAny(sentence, "age old older") && !hasAny(said.object, "now today current currently is");
           });
}

} // namespace

Findings ageSlip(const Evidence& evidence) {
    for (const Quantity& years : evidence.question.quantities()) {
        if (!movesInTime(years, evidence.question) || !holdsTwoAges(years, evidence)) {
            continue;
        }
        if (const auto uses = evidence.operationsOn(years); uses.size() == 1 && uses[0].step->isSum()) {
            return {{Strength::Strong, uses[0].step->line(),
                     QObject::tr("%1 years pass for each person, but only %2 counts them.")
                         .arg(shown(years.value), evidence.code(*uses[0].step))}};
        }
    }
    return {};
}

} // namespace pal::explain
