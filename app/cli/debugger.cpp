#include "app/cli/debugger.h"

#include "core/debug/inspect.h"
#include "core/debug/origin.h"
#include "core/solve/repair.h"
#include "core/trace/repr.h"

namespace pal::cli {
namespace {

using debug::Direction;
using trace::withSeparators;

constexpr std::size_t valueRoom = 200;

std::string stepLabel(std::size_t step) {
    return "step " + withSeparators(step + 1);
}

} // namespace

const char* const Debugger::help = R"(Commands, one a line. A move goes backwards after "back", as in "back over".
  step, over, out     one step on; over calls; out of this call
  continue            to the next breakpoint, or the end
  until LINE          to the next run of that line
  goto STEP           to that step, counting from 1
  break LINE          set or clear a breakpoint
  list                the program, with each line's latest working
  steps               the steps around this one, with loops folded
  vars, stack         the variables (* marks a change); the call stack
  print EXPRESSION    its value at this step
  history NAME        each change of a variable, or of an item such as stock['pens']
  origin              the lines that fed the answer
  help, quit)";

Debugger::Debugger(Sandbox& sandbox, Job job, const Execution& execution)
    : m_sandbox(sandbox), m_job(std::move(job)), m_execution(execution), m_trace(*execution.trace), m_timeline(m_trace),
      m_cursor(m_trace), m_text(m_timeline, execution.outputView()) {
    m_cursor.seek(0);
}

std::string Debugger::present() {
    return stepLabel(m_cursor.step()) + " of " + withSeparators(m_trace.size()) + '\n' + m_text.of(m_cursor.step());
}

Result<std::string> Debugger::obey(const QString& command, const QString& argument) {
    const QHash<QString, std::function<Result<std::string>()>> views{
        {"list", [&] { return listing(); }},           {"steps", [&] { return foldedSteps(); }},
        {"vars", [&] { return variables(); }},         {"stack", [&] { return stack(); }},
        {"print", [&] { return evaluate(argument); }}, {"history", [&] { return history(argument); }},
        {"origin", [&] { return origin(); }},          {"help", [] { return std::string(help) + '\n'; }}};
    return views.contains(command) ? views[command]() : move(command, argument);
}

Result<std::string> Debugger::move(const QString& command, const QString& argument) {
    const bool back = command == "back";
    const QString kind = !back ? command : argument.isEmpty() ? "step" : argument.section(' ', 0, 0);
    const Direction direction = back ? Direction::Back : Direction::Forward;
    const int number = argument.section(' ', -1).remove(',').toInt();
    if ((kind == "until" || kind == "goto" || kind == "break") && number <= 0) {
        return failure(QObject::tr("“%1” needs a number from 1 up.").arg(kind));
    }
    const std::size_t from = m_cursor.step();
    debug::Timeline::Move to;
    if (kind == "break") {
        if (m_trace.statementsOn(number).empty()) {
            return failure(QObject::tr("Line %1 holds no statement.").arg(number));
        }
        const bool set = m_breakpoints.erase(number) == 0 && m_breakpoints.insert(number).second;
        return m_text.numbered(number, set ? "breakpoint set" : "breakpoint cleared");
    }
    if (kind == "step" || kind == "over" || kind == "out") {
        to = kind == "step"   ? m_timeline.into(from, direction)
             : kind == "over" ? m_timeline.over(from, direction)
                              : m_timeline.out(from, direction);
    } else if (kind == "continue") {
        to = m_timeline.toLine(from, m_breakpoints, direction).value_or(m_timeline.end(direction));
    } else if (kind == "until") {
        to = m_timeline.toLine(from, {number}, direction);
    } else if (kind == "goto") {
        to = m_timeline.into(static_cast<std::size_t>(number), Direction::Back);
    } else {
        return failure(QObject::tr("“%1” is not a command. Type help for the list.").arg(kind));
    }
    if (!to) {
        return failure(QObject::tr("There is no such step."));
    }
    m_cursor.seek(*to);
    return present();
}

std::string Debugger::listing() {
    debug::WorkingReader workings(m_timeline, m_execution.outputView());
    std::string text;
    for (int line = 1; line <= m_trace.lastLine() || !m_trace.source().line(line).empty(); ++line) {
        const auto latest = m_timeline.latestOn(line, m_cursor.step());
        text += latest == m_cursor.step() ? '>' : m_breakpoints.contains(line) ? '*' : ' ';
        text += m_text.numbered(line, latest ? workings.at(*latest).text() : "");
    }
    return text;
}

std::string Debugger::foldedSteps() {
    std::string text;
    for (const debug::Row& row : debug::Loops(m_trace).rowsAround(m_cursor.step(), true)) {
        text += row.first == m_cursor.step() ? '>' : ' ';
        if (row.kind == debug::Row::Kind::Step) {
            text += m_text.of(row.first);
        } else if (row.kind == debug::Row::Kind::Turns) {
            text += m_text.numbered(m_trace.mark(row.first).line, "turns " + withSeparators(row.firstTurn) + " to " +
                                                                      withSeparators(row.lastTurn) + ", from " +
                                                                      stepLabel(row.first));
        } else {
            text += "      … " + withSeparators(row.last - row.first + 1) + " more steps\n";
        }
    }
    return text;
}

std::string Debugger::variables() const {
    std::string text;
    const auto& frames = m_cursor.state().frames();
    for (const std::size_t depth : std::set<std::size_t, std::greater<>>{frames.size() - 1, 0}) {
        text += frames.size() == 1 ? ""
                : depth == 0       ? "Global\n"
                                   : "In " + std::string(m_trace.name(frames[depth].function)) + "()\n";
        for (const auto& [name, value] : frames[depth].variables) {
            text.append(debug::changedAt(m_cursor, value) ? "* " : "  ").append(m_trace.name(name));
            text += " = " + repr(m_cursor, value, valueRoom) + '\n';
        }
    }
    return text;
}

std::string Debugger::stack() const {
    std::string text;
    const auto& frames = m_cursor.state().frames();
    for (std::size_t depth = frames.size(); depth-- > 0;) {
        text += m_text.numbered(frames[depth].line,
                                depth == 0 ? "top level"
                                           : "in " + std::string(m_trace.name(frames[depth].function)) + "()");
    }
    return text;
}

Result<std::string> Debugger::history(const QString& name) const {
    const auto path = debug::pathNamed(m_cursor, name.toStdString());
    if (!path) {
        return failure(QObject::tr("There is no value “%1” at this step.").arg(name));
    }
    std::string text;
    trace::Cursor reader(m_trace);
    for (const std::uint32_t step : debug::historyOf(m_trace, *path, m_cursor.step())) {
        reader.seek(step);
        const auto value = debug::follow(reader, *path);
        text += m_text.numbered(m_trace.mark(step).line,
                                stepLabel(step) + ": " + (value ? repr(reader, *value, valueRoom) : "gone"));
    }
    return text;
}

Result<std::string> Debugger::origin() const {
    if (!m_execution.answerIsTraced()) {
        return failure(QObject::tr("That needs an answer, and a whole trace of a Python program."));
    }
    std::string text;
    for (const int line :
         debug::linesFeedingAnswer(m_trace, m_execution.answerSource.toStdString(), m_execution.outputView())) {
        text += m_text.numbered(line);
    }
    return text;
}

Result<std::string> Debugger::evaluate(const QString& expression) {
    m_job.probe = Probe{m_cursor.step(), expression.toStdString()};
    const Execution result = m_sandbox.runAndWait(m_job);
    if (!result.answer) {
        return failure(describeError(result, QString::fromStdString(m_job.program)));
    }
    return result.answer->toStdString() + '\n';
}

} // namespace pal::cli
