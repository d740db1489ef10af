#include "app/cli/step_text.h"

#include "core/trace/repr.h"
#include "core/trace/step.h"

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
    const std::string summary = describeStep(m_cursor, m_output, valueRoom).summary();
    return numbered(m_trace.mark(step).line, m_workings.at(step).with(summary));
}

} // namespace pal::cli
