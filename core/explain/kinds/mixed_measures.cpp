#include "core/explain/kinds/kinds.h"

namespace pal::explain {
namespace {

/// The power of one dimension in each value: 1 for dollars, -1 for "a dollar's worth", none where it cannot be told.
class Powers {
public:
    Powers(const Evidence& evidence, Dimension dimension)
        : m_evidence(evidence), m_dimension(dimension), m_known(evidence.flow.terms.size()) {
        for (const Term& term : evidence.flow.terms) {
            m_known[term.index] = term.live ? workOut(term) : std::nullopt;
        }
    }

    [[nodiscard]] std::optional<int> of(const Term* term) const { return m_known[term->index]; }

    /// The first sum of two values that differ in it.
    [[nodiscard]] const Term* clash() const { return m_clash; }

private:
    [[nodiscard]] std::optional<int> ofNumber(const Term& number) const {
        const Tie* tie = m_evidence.tieOf(number);
        if (tie == nullptr || tie->form == Use::Form::Folded) {
            return std::nullopt;
        }
        const auto sharesValue = [&](const Quantity& other) {
            return same(other.value, tie->quantity->value) && other.unit != tie->quantity->unit;
        };
        if (std::ranges::any_of(m_evidence.question.quantities(), sharesValue) ||
            m_evidence.tiesOf(*tie->quantity).size() > 1) {
            return std::nullopt;
        }
        const auto isIt = [&](const Unit* unit) { return unit != nullptr && unit->dimension == m_dimension ? 1 : 0; };
        const Quantity& quantity = *tie->quantity;
        const bool isBare = quantity.kind == Quantity::Kind::Plain && quantity.unit == nullptr &&
                            m_evidence.question.thingOf(quantity).empty();
        const bool isCoins = hasAny(m_evidence.question.thingOf(quantity), "quarter dime nickel penny buck");
        // In "each hour it gains 5 degrees", the rate is not said beside its number.
        const Question& question = m_evidence.question;
        const bool mayBeRate =
            isIt(quantity.per) == 0 && std::ranges::any_of(question.sentenceAt(quantity.first), [&](const Word& word) {
                const int at = question.indexOf(word);
                return word.content && isIt(word.unit) != 0 &&
                       (word.text.ends_with("ly") || question.word(at - 1).is("each every per") ||
                        question.word(at - 2).is("each every per"));
            });
        return isBare || isCoins || mayBeRate || (quantity.isPart() && quantity.unit != nullptr)
                   ? std::nullopt
                   : std::optional(isIt(quantity.unit) - isIt(quantity.per));
    }

    std::optional<int> workOut(const Term& term) {
        if (term.op == Op::Number) {
            return ofNumber(term);
        }
        if (term.op != Op::Variable && (!term.isArithmetic() || term.op == Op::Power)) {
            return std::nullopt;
        }
        const auto left = of(term.inputs.front());
        const auto right = of(term.inputs.back());
        if (term.op == Op::Variable || term.isSum()) {
            const bool clashes = left && right && left != right;
            m_clash = m_clash == nullptr && clashes ? &term : m_clash;
            return clashes ? std::nullopt : left ? left : right;
        }
        return left && right ? std::optional(term.op == Op::Multiply ? *left + *right : *left - *right) : std::nullopt;
    }

    const Evidence& m_evidence;
    Dimension m_dimension;
    std::vector<std::optional<int>> m_known;
    const Term* m_clash = nullptr;
};

} // namespace

Findings mixedMeasures(const Evidence& evidence) {
    const Question& question = evidence.question;
    for (const auto& [dimension, name] :
         {std::pair(Dimension::Money, QT_TR_NOOP("money")), std::pair(Dimension::Length, QT_TR_NOOP("a length")),
          std::pair(Dimension::Clock, QT_TR_NOOP("a time")), std::pair(Dimension::Weight, QT_TR_NOOP("a weight")),
          std::pair(Dimension::Volume, QT_TR_NOOP("a volume"))}) {
        const auto isOfIt = [wanted = dimension](const Quantity& quantity) {
            return quantity.unit != nullptr && quantity.unit->dimension == wanted;
        };
        if (std::ranges::none_of(question.quantities(), isOfIt) ||
            (dimension == Dimension::Length && question.mentions("square cubic area volume"))) {
            continue;
        }
        const Powers powers(evidence, dimension);
        if (powers.clash() != nullptr) {
            return {{Strength::Fair, powers.clash()->line(),
                     QObject::tr("In %1, one side is %2 and the other is not.")
                         .arg(evidence.code(*powers.clash()), QObject::tr(name))}};
        }
        const Unit* asked = question.askedUnit();
        const auto power = powers.of(evidence.flow.answer);
        const bool asksForIt = asked != nullptr ? asked->dimension == dimension
                                                : dimension == Dimension::Money && question.askedThing().empty() &&
                                                      hasAny(question.asking(), "money cost pay price spend earn");
        if (power && (asksForIt ? *power != 1 && !hasAny(question.asking(), "percent percentage")
                                : *power != 0 && dimension == Dimension::Money && !question.askedThing().empty())) {
            return {{Strength::Faint, evidence.answerLine(),
                     (asksForIt
                          ? QObject::tr("The question asks for %1, but by its units the answer is something else.")
                          : QObject::tr("The question asks how many, but by its units the answer still has %1 in it."))
                         .arg(QObject::tr(name))}};
        }
    }
    return {};
}

} // namespace pal::explain
