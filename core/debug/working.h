#pragma once

#include "core/debug/timeline.h"

namespace pal::debug {

/// A line's sum with the values put in: for `total = start + bought`, "5 + 6" and "11".
struct Working {
    std::string expression; ///< Empty when it would say no more than the line or the result does.
    std::string result;
    bool isValue = false; ///< The result is the value of the line's expression, not a remark about the line.

    [[nodiscard]] std::string text() const;
    /// With its step's summary, as far as each adds to the other.
    [[nodiscard]] std::string with(const std::string& summary) const;
};

/// Works steps out from the record alone. It keeps its place, so neighbouring steps are cheap.
class WorkingReader {
public:
    /// `output` is all that the program printed.
    WorkingReader(const Timeline& timeline, std::string_view output);

    Working at(std::size_t step);

private:
    [[nodiscard]] std::size_t startOfStatement(std::size_t step, const trace::Node& statement) const;
    [[nodiscard]] std::optional<std::size_t> nextInCall(std::size_t step) const;
    [[nodiscard]] bool belongsTo(std::size_t step, const trace::Node& statement) const;
    [[nodiscard]] std::optional<bool> enteredBody(std::size_t step, const trace::Node& statement, bool hadEffect) const;
    [[nodiscard]] std::string withValues(const trace::Node* expression) const;
    [[nodiscard]] std::string assigned(const trace::Node* target) const;

    const Timeline& m_timeline;
    const trace::Trace& m_trace;
    std::string_view m_output;
    trace::Cursor m_before;
    trace::Cursor m_after;
};

} // namespace pal::debug
