#pragma once

#include "core/trace/syntax.h"

namespace pal::runner {

/// A line of a script, with those that quotes, brackets, pipes and here-documents join to it.
struct CommandLine {
    int first = 0;
    int last = 0;
    int loopsOpened = 0;
    int loopsClosed = 0;
    bool expectsFailure = false; ///< It is a condition, or has `||`.
    bool isSubshell = false;     ///< It is `( ... )`, and runs beside nothing else.
};

/// It takes any text. Bash alone judges whether that is a script.
class ScriptLines {
public:
    explicit ScriptLines(std::string_view script);

    [[nodiscard]] const std::vector<CommandLine>& all() const { return m_lines; }
    /// The one that holds this line, or else the line by itself.
    [[nodiscard]] CommandLine at(int line) const;
    /// Its statements and loops, for a trace.
    [[nodiscard]] trace::Node syntax() const;

private:
    std::vector<CommandLine> m_lines;
};

} // namespace pal::runner
