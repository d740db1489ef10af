#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace pal::debug {

/// Rising step numbers, kept as evenly spaced runs. Most turns of a loop are as long as the one before, so millions of
/// them take next to no room.
class StepSequence {
public:
    StepSequence() = default;
    explicit StepSequence(std::uint32_t first) { add(first); }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }

    [[nodiscard]] std::uint32_t operator[](std::size_t index) const {
        return std::prev(std::ranges::upper_bound(m_runs, index, {}, &Run::index))->stepAt(index);
    }

    /// How many are no later than `step`, which is not before the first.
    [[nodiscard]] std::size_t countUpTo(std::size_t step) const {
        const auto next = std::ranges::upper_bound(m_runs, step, {}, &Run::step);
        const Run& run = *std::prev(next);
        return std::min<std::size_t>(run.index + (step - run.step) / run.gap + 1,
                                     next == m_runs.end() ? m_size : next->index);
    }

    void add(std::uint32_t step) {
        if (!empty() && m_runs.back().index + 1 == m_size) {
            m_runs.back().gap = step - m_runs.back().step;
        } else if (empty() || m_runs.back().stepAt(m_size) != step) {
            m_runs.push_back({m_size, step});
        }
        ++m_size;
    }

    std::uint32_t takeLast() {
        const std::uint32_t step = m_runs.back().stepAt(--m_size);
        if (m_runs.back().index == m_size) {
            m_runs.pop_back();
        }
        return step;
    }

private:
    struct Run {
        std::uint32_t index;
        std::uint32_t step;
        std::uint32_t gap = 1;

        [[nodiscard]] std::uint32_t stepAt(std::size_t at) const {
            return step + static_cast<std::uint32_t>(at - index) * gap;
        }
    };

    std::vector<Run> m_runs;
    std::uint32_t m_size = 0;
};

} // namespace pal::debug
