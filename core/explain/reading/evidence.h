#pragma once

#include "core/explain/reading/comparisons.h"
#include "core/explain/reading/ties.h"

namespace pal::explain {

/// A step of arithmetic that takes in one of the question's quantities.
struct Operation {
    const Term* step = nullptr;
    const Term* own = nullptr; ///< The operand that stands for the quantity.
    const Term* other = nullptr;
    Op op = Op::Other; ///< What the quantity does to the other operand: for "half", `x / 2` multiplies.

    /// The variable that the step's result is given to, or set equal to in an equation.
    [[nodiscard]] const Term* target() const;
};

/// A question and the program that answers it, read together. It points into the execution.
struct Evidence {
    Evidence(const QString& questionText, const QString& program, const Execution& execution);

    Question question;
    trace::Source source;
    Flow flow;
    std::vector<Tie> ties; ///< In the order of their quantities.
    std::vector<Comparison> comparisons;
    QString answerText;
    std::optional<double> answer; ///< If it is a number.

    [[nodiscard]] const Tie* tieOf(const Term& number) const;
    [[nodiscard]] std::span<const Tie> tiesOf(const Quantity& quantity) const;
    /// How often the program writes it. A fraction's two numbers count as one.
    [[nodiscard]] std::ptrdiff_t spellingsOf(const Quantity& quantity) const;
    /// Its ties are no guess: no other quantity has its value or its inverse, and the program spells it just once.
    [[nodiscard]] bool isSure(const Quantity& quantity) const;
    [[nodiscard]] bool reachesAnswer(const Quantity& quantity) const;
    /// The quantity that a term is, under whatever names it was handed on by.
    [[nodiscard]] const Quantity* quantityOf(const Term& term) const;

    [[nodiscard]] const Comparison* comparisonOf(const Quantity& quantity) const;

    /// The steps towards the answer that take a quantity in, past the `/ 100` and `1 +` of a share.
    [[nodiscard]] std::vector<Operation> operationsOn(const Quantity& quantity) const;
    /// The answer if a quantity were so many times as large, where arithmetic alone decides it.
    [[nodiscard]] std::optional<double> answerIfScaled(const Quantity& quantity, double times) const;
    [[nodiscard]] Pull pullOf(const Quantity& quantity) const;

    /// The sum that gives the answer, past names and roundings.
    [[nodiscard]] const Term& lastStep() const;
    [[nodiscard]] int answerLine() const;

    /// Whether any term that may reach the answer passes the test.
    template <typename Test>
    [[nodiscard]] bool anyLive(const Test& test) const {
        return std::any_of(flow.terms.begin(), flow.terms.end(),
                           [&](const Term& term) { return term.live && test(term); });
    }

    /// A term's name or its code, in backticks.
    [[nodiscard]] QString code(const Term& term) const;
    /// A quantity with the words that follow it, in quotation marks.
    [[nodiscard]] QString quote(const Quantity& quantity) const;
    [[nodiscard]] QString quote(Words words) const;

private:
    std::vector<const Tie*> m_tieOfTerm;
};

/// The tree that a run kept, or an empty one.
const trace::Node& syntaxOf(const Execution& execution);

/// The number that an answer is or ends in.
std::optional<double> numberIn(const QString& answer);
/// For a message, with few decimals.
QString shown(double value);

} // namespace pal::explain
