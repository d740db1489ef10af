#include "core/runner/shell/script_steps.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace pal::runner {
namespace {

constexpr std::size_t maxMarks = 5000;
constexpr std::size_t maxMarkBytes = 32 << 20;

/// Reads lines such as `declare -a rows=([0]="x")`, and leaves each value as bash spells it.
std::map<std::string_view, std::string_view> declaredIn(std::string_view listing) {
    constexpr std::string_view start = "declare -";
    std::map<std::string_view, std::string_view> found;
    while (listing.starts_with(start)) {
        const std::string_view line = listing.substr(0, std::min(listing.find("\ndeclare -"), listing.size() - 1));
        listing.remove_prefix(line.size() + 1);
        const std::string_view assignment = line.substr(line.find(' ', start.size()) + 1);
        if (const std::size_t sign = assignment.find('='); sign != std::string_view::npos) {
            found.emplace(assignment.substr(0, sign), assignment.substr(sign + 1));
        }
    }
    return found;
}

StepWriter::Value valueOf(std::string_view spelled) {
    std::int64_t number = 0;
    std::from_chars(spelled.data() + (spelled.empty() ? 0 : 1), spelled.data() + spelled.size(), number);
    if (spelled == '"' + std::to_string(number) + '"') {
        return number;
    }
    return StepWriter::Text{spelled.starts_with('(') ? "array" : "text", std::string(spelled)};
}

bool isBashsOwn(std::string_view name) {
    // These have no value, and so are not listed, until something asks for them.
    static const std::set<std::string_view> late{"_",      "FUNCNAME", "PIPESTATUS",   "LINENO",       "SECONDS",
                                                 "RANDOM", "SRANDOM",  "EPOCHSECONDS", "EPOCHREALTIME"};
    return name.starts_with("__pal") || name.starts_with("BASH") || late.contains(name);
}

} // namespace

ScriptSteps::ScriptSteps(const Job& job, const worker::Board& board, const ScriptLines& lines)
    : m_board(board), m_lines(lines), m_writer(job, board, lines.syntax()) {}

bool ScriptSteps::take(const Mark& mark) {
    if (m_marks++ == 0) {
        begin(mark);
    }
    m_markBytes += mark.variables.size();
    const bool wantsMore = m_marks <= maxMarks && m_markBytes <= maxMarkBytes;
    const CommandLine next = m_lines.at(std::clamp(mark.line, 0, trace::maxLine));
    const bool turns = next.loopsOpened > 0 && m_commands.contains(mark.command);
    if (next.first != m_present.first || mark.depth + 1 != m_frames.size() || turns) {
        endStep(mark);
        m_present = next;
    }
    m_commands.insert(mark.command);
    if (!wantsMore && mark.line != 0) {
        m_writer.cut();
        m_present = {};
    }
    m_board.header().interruptedLine = static_cast<std::uint32_t>(m_present.first);
    return wantsMore;
}

void ScriptSteps::begin(const Mark& first) {
    for (const auto& [name, value] : declaredIn(first.variables)) {
        if (std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
            m_hidden.emplace(name);
        }
    }
    noteVariables(first);
    m_writer.begin();
}

void ScriptSteps::endStep(const Mark& next) {
    const std::size_t depth = std::min(next.depth, trace::maxDepth);
    if (m_present.first != 0) {
        noteVariables(next);
        // A command that is still in its call has no status yet.
        noteStatus(depth < m_frames.size() && m_kind == trace::StepKind::Line ? next.status : 0);
        m_writer.step(m_present.first, m_kind);
    }
    m_commands.clear();
    m_kind = depth < m_frames.size() ? trace::StepKind::Line : trace::StepKind::Call;
    for (; m_frames.size() > depth + 1; m_frames.pop_back()) {
        m_writer.leave();
    }
    for (; m_frames.size() < depth + 1; m_frames.emplace_back()) {
        m_writer.enter(next.function);
    }
}

void ScriptSteps::noteVariables(const Mark& next) {
    if (!m_writer.isRecording()) {
        return;
    }
    // Bash lists what is in sight: for each name, the innermost call's variable of that name.
    const std::size_t top = std::min(next.depth, m_frames.size() - 1);
    const auto locals = declaredIn(next.depth == top ? next.locals : std::string_view());
    const auto visible = declaredIn(next.variables);
    for (const auto& [name, value] : visible) {
        std::size_t depth = top;
        while (depth > 0 && !locals.contains(name) && !m_frames[depth].contains(name)) {
            --depth;
        }
        if (!isBashsOwn(name) && !m_hidden.contains(name)) {
            if (std::string& known = m_frames[depth][std::string(name)]; known != value) {
                known = value;
                m_writer.set(depth, std::string(name), valueOf(value));
            }
        }
    }
    std::erase_if(m_frames[top], [&](const auto& variable) {
        const bool isGone = !visible.contains(variable.first);
        if (isGone) {
            m_writer.unset(top, variable.first);
        }
        return isGone;
    });
}

void ScriptSteps::noteStatus(int status) {
    if (std::exchange(m_status, status) != 0 || status != 0) {
        m_writer.set(0, "$?", status);
    }
}

void ScriptSteps::finish(std::optional<int> status, const std::optional<ProgramError>& error) {
    // Bash announces no command for `done < missing`, so that error is a step of its own.
    const int blamed = error && error->line != 0 ? m_lines.at(error->line).first : m_present.first;
    if (m_present.first != 0 && blamed != m_present.first) {
        m_writer.step(m_present.first, std::exchange(m_kind, trace::StepKind::Line));
    }
    if (blamed == 0 || !hasBegun()) {
        return;
    }
    if (status) {
        noteStatus(*status);
    }
    if (error) {
        m_writer.raise(*error);
    }
    m_writer.step(blamed, m_kind);
}

} // namespace pal::runner
