#pragma once

#include "core/debug/working.h"

#include <string>

namespace pal::cli {

/// Writes steps for a terminal: the line's number and code, then its working and what it changed.
class StepText {
public:
    StepText(const debug::Timeline& timeline, std::string_view output);

    std::string of(std::size_t step);

    /// A line of the program under its number, with a remark beside it if one is given.
    [[nodiscard]] std::string numbered(int line, const std::string& remark = {}) const;

private:
    const trace::Trace& m_trace;
    std::string_view m_output;
    trace::Cursor m_cursor;
    debug::WorkingReader m_workings;
};

} // namespace pal::cli
