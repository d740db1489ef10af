#pragma once

#include "core/explain/reading/ties.h"

namespace pal::explain {

/// A question and the program that answers it, read together. It points into the execution.
struct Evidence {
    Evidence(const QString& questionText, const QString& program, const Execution& execution);

    Question question;
    trace::Source source;
    Flow flow;
    std::vector<Tie> ties;
    QString answerText;
    std::optional<double> answer; ///< If it is a number.

    [[nodiscard]] const Tie* tieOf(const Term& number) const;
    [[nodiscard]] bool isTied(const Quantity& quantity) const;
    [[nodiscard]] bool reachesAnswer(const Quantity& quantity) const;
    /// The quantity that a term is, under whatever names it was handed on by.
    [[nodiscard]] const Quantity* quantityOf(const Term& term) const;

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
};

/// The tree that a run kept, or an empty one.
const trace::Node& syntaxOf(const Execution& execution);

/// The number that an answer is or ends in.
std::optional<double> numberIn(const QString& answer);
/// For a message, with few decimals.
QString shown(double value);

} // namespace pal::explain
