#include "app/cli/step_text.h"

#include "core/trace/repr.h"
#include "core/trace/step.h"

#include <sstream>

namespace pal::cli {
namespace {

constexpr std::size_t valueRoom = 200;

} // namespace

StepText::StepText(const debug::Timeline& timeline, std::string_view output)
    : m_trace(timeline.trace()), m_output(output), m_cursor(m_trace), m_workings(timeline, output) {}

std::string StepText::numbered(int line, const std::string& remark) const {
    constexpr std::size_t numberWidth = 4;
    constexpr std::size_t codeWidth = 44;
    std::string text = std::to_string(line);
    text.insert(0, numberWidth - std::min(numberWidth, text.size()), ' ');
    text.append("  ").append(trace::shortened(m_trace.source().line(line), 0, valueRoom));
    if (!remark.empty()) {
        text.append(codeWidth - std::min(codeWidth, text.size()), ' ').append("  # ").append(remark);
    }
    return text += '\n';
}

std::string StepText::of(std::size_t step) {
    m_cursor.seek(step);
    const trace::Step done = describeStep(m_cursor, m_output, valueRoom);
    std::string text = numbered(done.line, m_workings.at(step).with(done.summary()));
    std::istringstream table(std::string(done.printedTable ? done.printed : ""));
    for (std::string row; std::getline(table, row);) {
        text += row.empty() ? "" : "        " + row + '\n';
    }
    return text;
}

} // namespace pal::cli
