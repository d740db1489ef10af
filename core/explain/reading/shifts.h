#pragma once

#include "core/explain/reading/flow.h"
#include "core/explain/reading/question.h"

namespace pal::explain {

/// A move along the calendar, in days. A month counts as 30 and a year as 365.
struct Shift {
    double days = 0;
    Words words; ///< That say it.
};

/// The moves that words make from today: "tomorrow", "a week ago", "2 days before yesterday".
std::vector<Shift> shiftsIn(Words words, const Question& question);

/// How a program gets to the date that it answers with.
struct DateRoute {
    const Term* start = nullptr;                       ///< The date before any move.
    std::vector<std::pair<const Term*, double>> moves; ///< The last first, each with its days.
};

/// None if the answer is not a date, or is not reached by adding and subtracting known spans.
std::optional<DateRoute> routeTo(const Term& answer);

} // namespace pal::explain
