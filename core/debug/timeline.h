#pragma once

#include "core/trace/trace.h"

#include <set>

namespace pal::debug {

enum class Direction : std::int8_t { Back = -1, Forward = 1 };

/// Finds steps in a trace. A move gives nothing when there is nowhere to go.
class Timeline {
public:
    using Move = std::optional<std::size_t>;

    /// Reads the whole trace once.
    explicit Timeline(const trace::Trace& trace);

    [[nodiscard]] const trace::Trace& trace() const { return m_trace; }

    [[nodiscard]] std::size_t end(Direction direction) const {
        return direction == Direction::Back ? 0 : m_trace.size() - 1;
    }
    [[nodiscard]] Move into(std::size_t from, Direction direction) const;
    /// The next line of this call to be finished, passing over the calls that it makes.
    [[nodiscard]] Move over(std::size_t from, Direction direction) const;
    /// The caller's step after this call, or the one before it.
    [[nodiscard]] Move out(std::size_t from, Direction direction) const;
    /// The nearest step that starts one of these lines.
    [[nodiscard]] Move toLine(std::size_t from, const std::set<int>& lines, Direction direction) const;
    /// The latest step on a line, up to and including `until`.
    [[nodiscard]] Move latestOn(int line, std::size_t until) const;

    /// The nearest other step that is no deeper than `depth`. It leaps over long calls.
    [[nodiscard]] Move shallow(std::size_t from, unsigned depth, Direction direction) const;

private:
    template <typename Accept>
    Move searchLine(int line, std::ptrdiff_t from, Direction direction, const Accept& accept) const;

    const trace::Trace& m_trace;
    std::vector<std::uint16_t> m_leastDepths;               ///< In each block of steps.
    std::vector<std::vector<std::uint32_t>> m_blocksByLine; ///< The blocks of steps in which each line occurs.
};

/// Whether the step's line goes on in a call of the program's own code.
bool entersCall(const trace::Trace& trace, std::size_t step);
/// The Call step of the call that is open at `depth` during `step`; 0 for the top level.
std::size_t startOfCall(const trace::Trace& trace, std::size_t step, unsigned depth);
/// The first step after that call has ended.
std::size_t endOfCall(const trace::Trace& trace, std::size_t step, unsigned depth);

} // namespace pal::debug
