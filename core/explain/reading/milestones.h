#pragma once

#include "core/explain/divergence.h"

namespace pal::explain {

/// A value that a way to the answer works out.
struct Milestone {
    Divergence::Step shown;
    std::vector<double> operands;
    std::vector<double> passed; ///< Values on the way to it, within its line.
    std::size_t step = 0;       ///< In a trace.
    QString name;               ///< The variable that holds it, if any.
};

struct Route {
    std::vector<Milestone> milestones;
    std::vector<double> givens; ///< Numbers that it states without working them out.
    std::optional<double> answer;
};

Route routeOf(const QString& worked);
Route routeOf(const Execution& traced);

} // namespace pal::explain
