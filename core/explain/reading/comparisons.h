#pragma once

#include "core/explain/reading/question.h"

#include <optional>

namespace pal::explain {

/// "Amy is 5 years older than Jo", "twice as many cats as dogs", or "20% more than that".
struct Comparison {
    const Quantity* quantity = nullptr;
    bool scales = false;
    double amount = 0; ///< What takes the object to the subject, as a factor or else as a term: 2, 1.2, -5.
    Words subject;
    Words object;                ///< Empty unless the words plainly name one thing.
    bool refersBack = false;     ///< Its object is "that" or "this".
    bool isOfLastAmount = false; ///< Its subject is the amount just given: "20 cats, which is half of the pets".
    bool isOfSum = false;        ///< Its object is several amounts "combined".
    Words whole;
    Words thing; ///< What two owners are compared in.
    /// The "twice" of "5 more than twice as many".
    const Quantity* multiple = nullptr;

    [[nodiscard]] double subjectFor(double objectValue) const {
        return scales ? objectValue * amount : objectValue + amount;
    }
};

std::vector<Comparison> readComparisons(const Question& question);

} // namespace pal::explain
