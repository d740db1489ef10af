#pragma once

#include "core/trace/trace.h"

namespace pal::trace {

/// One step in words. Its views point into the trace and the output.
struct Step {
    struct Change {
        std::string_view name;
        std::string value;
    };

    int line = 0;
    int depth = 0;
    StepKind kind = StepKind::Line;
    std::string_view function; ///< Empty at the top level.
    std::vector<Change> changes;
    std::vector<std::string_view> deleted;
    std::string_view printed;
    bool printedTable = false; ///< A result of SQL, which no single line can show.
    std::string returned;
    std::string raised;

    /// All that it did, on one line: `total = 11, printed "11"`.
    [[nodiscard]] std::string summary() const;
};

/// `output` is all that the program printed, and `room` bounds each value's text.
Step describeStep(const Cursor& cursor, std::string_view output, std::size_t room);

/// Why a trace ends early, as a sentence; empty if it is whole.
std::string explainCut(const Trace& trace);

} // namespace pal::trace
