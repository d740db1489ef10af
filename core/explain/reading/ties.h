#pragma once

#include "core/explain/links.h"
#include "core/explain/reading/flow.h"
#include "core/explain/reading/question.h"

namespace pal::explain {

/// A number in the program that stands for a quantity in the question.
struct Tie {
    const Quantity* quantity = nullptr;
    const Term* number = nullptr;
    Use::Form form = Use::Form::Linear;
    double factor = 1;
    double offset = 0;

    /// The number is the quantity as it is written, or as a part of 1.
    [[nodiscard]] bool isDirect() const {
        return form == Use::Form::Linear && offset == 0 && (factor == 1 || quantity->kind == Quantity::Kind::Percent);
    }
};

/// Where a number could stand for several quantities, the words around each decide.
std::vector<Tie> findTies(const Question& question, const Flow& flow);

/// Whether the number is one that formulas and code bring along: an index, the 1 of `1 + rate`, the 100 of a
/// percentage.
bool isStructural(const Term& number, const Question& question);

/// Whether the question's words make it common knowledge, as "hour" does 60 and "dozen" 12.
bool isCommonKnowledge(double value, const Question& question);

} // namespace pal::explain
