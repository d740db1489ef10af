#pragma once

#include "core/runner/shell/driver.h"
#include "core/runner/step_writer.h"

#include <set>

namespace pal::runner {

/// Turns bash's marks into steps, one for each run of a command line. A mark ends the step before it.
class ScriptSteps {
public:
    ScriptSteps(const Job& job, const worker::Board& board, const ScriptLines& lines);

    /// Returns whether more marks are wanted: each costs time, so a long run is left to finish without them.
    bool take(const Mark& mark);
    /// Ends the step that is under way, for a script that stopped short of its last mark.
    void finish(std::optional<int> status, const std::optional<ProgramError>& error);

    [[nodiscard]] bool hasBegun() const { return m_marks > 0; }
    /// What is running. Its lines are 0 where that is not known.
    [[nodiscard]] const CommandLine& present() const { return m_present; }

private:
    using Variables = std::map<std::string, std::string, std::less<>>;

    void begin(const Mark& first);
    void endStep(const Mark& next);
    void noteVariables(const Mark& next);
    void noteStatus(int status);

    worker::Board m_board;
    const ScriptLines& m_lines;
    StepWriter m_writer;
    CommandLine m_present;
    trace::StepKind m_kind = trace::StepKind::Line;
    std::set<std::string> m_commands; ///< Of the present step. When one comes again, a loop has turned.
    std::vector<Variables> m_frames{1};
    std::set<std::string, std::less<>> m_hidden;
    int m_status = 0;
    std::size_t m_marks = 0;
    std::size_t m_markBytes = 0;
};

} // namespace pal::runner
