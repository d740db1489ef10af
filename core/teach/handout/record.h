#pragma once

#include "core/sandbox/execution.h"

namespace pal::handout {

/// Where stepping starts: at the first step on `line`, or else at one end.
struct Start {
    int line = 0;
    bool otherwiseFirst = false;
};

/// As much of a trace as a page holds.
struct Record {
    struct Step {
        std::size_t index = 0; ///< In the trace.
        int line = 0;
        QString happened;
    };

    QList<Step> steps;
    QString json; ///< What handout.js reads.
};

/// The execution has a trace with a step in it.
Record recordOf(const Execution& execution, Start start);

} // namespace pal::handout
