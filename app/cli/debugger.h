#pragma once

#include "app/cli/step_text.h"
#include "core/debug/folding.h"
#include "core/debug/timeline.h"
#include "core/sandbox/sandbox.h"

namespace pal::cli {

/// Answers typed commands about a run that has at least one recorded step.
class Debugger {
public:
    static const char* const help;

    Debugger(Sandbox& sandbox, Job job, const Execution& execution);

    /// Returns what to print.
    Result<std::string> obey(const QString& command, const QString& argument);
    std::string present();

private:
    Result<std::string> move(const QString& command, const QString& argument);
    std::string listing();
    std::string foldedSteps();
    [[nodiscard]] std::string variables() const;
    [[nodiscard]] std::string stack() const;
    [[nodiscard]] Result<std::string> history(const QString& name) const;
    [[nodiscard]] Result<std::string> origin() const;
    Result<std::string> evaluate(const QString& expression);

    Sandbox& m_sandbox;
    Job m_job;
    const Execution& m_execution;
    const trace::Trace& m_trace;
    debug::Timeline m_timeline;
    trace::Cursor m_cursor;
    StepText m_text;
    std::set<int> m_breakpoints;
};

} // namespace pal::cli
