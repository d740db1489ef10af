#include "core/debug/timeline.h"

#include <algorithm>

namespace pal::debug {
namespace {

using trace::StepKind;
using trace::Trace;

constexpr std::size_t blockSteps = 1024;

/// Going back from step 0 wraps round to a number past the end.
std::size_t moved(std::size_t step, Direction direction) {
    return step + static_cast<std::size_t>(direction);
}

bool startsCallAt(const Trace& trace, std::size_t step, unsigned depth) {
    const trace::StepMark mark = trace.mark(step);
    return mark.depth == depth && mark.kind() == StepKind::Call;
}

} // namespace

bool entersCall(const Trace& trace, std::size_t step) {
    return step + 1 < trace.size() && startsCallAt(trace, step + 1, trace.mark(step).depth + 1);
}

std::size_t startOfCall(const Trace& trace, std::size_t step, unsigned depth) {
    while (depth > 0 && step > 0 && !startsCallAt(trace, step, depth)) {
        --step;
    }
    return depth > 0 ? step : 0;
}

std::size_t endOfCall(const Trace& trace, std::size_t step, unsigned depth) {
    do {
        ++step;
    } while (depth > 0 && step < trace.size() && trace.mark(step).depth >= depth && !startsCallAt(trace, step, depth));
    return depth > 0 ? step : trace.size();
}

Timeline::Timeline(const Trace& trace) : m_trace(trace), m_leastDepths(trace.size() / blockSteps + 1, trace::maxDepth) {
    for (std::size_t step = 0; step < trace.size(); ++step) {
        const trace::StepMark mark = trace.mark(step);
        const std::size_t line = mark.line;
        std::uint16_t& leastDepth = m_leastDepths[step / blockSteps];
        leastDepth = std::min<std::uint16_t>(leastDepth, mark.depth);
        if (line >= m_blocksByLine.size()) {
            m_blocksByLine.resize(line + 1);
        }
        const auto block = static_cast<std::uint32_t>(step / blockSteps);
        if (auto& blocks = m_blocksByLine[line]; blocks.empty() || blocks.back() != block) {
            blocks.push_back(block);
        }
    }
}

Timeline::Move Timeline::into(std::size_t from, Direction direction) const {
    const std::size_t step = moved(from, direction);
    return step < m_trace.size() ? Move(step) : std::nullopt;
}

Timeline::Move Timeline::shallow(std::size_t from, unsigned depth, Direction direction) const {
    for (std::size_t step = moved(from, direction); step < m_trace.size(); step = moved(step, direction)) {
        if (const std::size_t block = step / blockSteps; m_leastDepths[block] > depth) {
            step = block * blockSteps + (direction == Direction::Forward ? blockSteps - 1 : 0);
        } else if (m_trace.mark(step).depth <= depth) {
            return step;
        }
    }
    return std::nullopt;
}

Timeline::Move Timeline::over(std::size_t from, Direction direction) const {
    const unsigned depth = m_trace.mark(from).depth;
    for (Move step = shallow(from, depth, direction); step; step = shallow(*step, depth, direction)) {
        const trace::StepMark mark = m_trace.mark(*step);
        if (mark.depth < depth || mark.kind() == StepKind::Call || !entersCall(m_trace, *step)) {
            return step;
        }
    }
    // No line of this call finishes there, as when solution() is called for the program.
    return into(from, direction);
}

Timeline::Move Timeline::out(std::size_t from, Direction direction) const {
    const unsigned depth = m_trace.mark(from).depth;
    if (depth == 0 || !into(from, direction)) {
        return std::nullopt;
    }
    return shallow(from, depth - 1, direction).value_or(end(direction));
}

template <typename Accept>
Timeline::Move Timeline::searchLine(int line, std::ptrdiff_t from, Direction direction, const Accept& accept) const {
    if (static_cast<std::size_t>(line) >= m_blocksByLine.size()) {
        return std::nullopt;
    }
    const auto& blocks = m_blocksByLine[static_cast<std::size_t>(line)];
    for (auto step = static_cast<std::size_t>(from); step < m_trace.size();) {
        const auto next = std::ranges::lower_bound(blocks, step / blockSteps);
        if (next == blocks.end() || *next != step / blockSteps) {
            if (next == (direction == Direction::Forward ? blocks.end() : blocks.begin())) {
                break;
            }
            step = direction == Direction::Forward ? *next * blockSteps : (*std::prev(next) + 1) * blockSteps - 1;
        }
        for (const std::size_t block = step / blockSteps; step < m_trace.size() && step / blockSteps == block;
             step = moved(step, direction)) {
            if (const trace::StepMark mark = m_trace.mark(step);
                mark.line == static_cast<unsigned>(line) && accept(mark)) {
                return step;
            }
        }
    }
    return std::nullopt;
}

Timeline::Move Timeline::toLine(std::size_t from, const std::set<int>& lines, Direction direction) const {
    Move nearest;
    for (const int line : lines) {
        const Move found = searchLine(line, static_cast<std::ptrdiff_t>(moved(from, direction)), direction,
                                      [](trace::StepMark mark) { return mark.kind() != StepKind::Resume; });
        if (found && (!nearest || (*found < *nearest) == (direction == Direction::Forward))) {
            nearest = found;
        }
    }
    return nearest;
}

Timeline::Move Timeline::latestOn(int line, std::size_t until) const {
    return searchLine(line, static_cast<std::ptrdiff_t>(until), Direction::Back, [](trace::StepMark) { return true; });
}

} // namespace pal::debug
