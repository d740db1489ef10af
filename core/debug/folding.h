#pragma once

#include "core/debug/step_sequence.h"
#include "core/trace/trace.h"

namespace pal::debug {

/// One step, or a run of steps folded into one row of a list.
struct Row {
    enum class Kind : std::uint8_t { Step, Turns, Distant };
    Kind kind = Kind::Step;
    std::size_t first = 0;
    std::size_t last = 0;
    // For folded turns, and for a step that starts a turn. Turns count from 1.
    std::size_t firstTurn = 0;
    std::size_t lastTurn = 0;
    std::size_t turns = 0;
};

/// The loops that a program ran, with where each turn starts.
class Loops {
public:
    /// Loops of fewer turns are never folded.
    static constexpr std::size_t minTurns = 4;
    /// Rows on each side of the present step. All beyond them is one Distant row.
    static constexpr std::size_t reach = 300;

    /// Reads the whole trace once.
    explicit Loops(const trace::Trace& trace);

    /// With `fold`, each loop shows only the turn that holds `present`.
    [[nodiscard]] std::vector<Row> rowsAround(std::size_t present, bool fold) const;

private:
    struct Loop {
        std::uint32_t start = 0;
        std::uint32_t end = 0;
        StepSequence turnStarts;
        std::size_t parent = SIZE_MAX;
    };
    class Finder;

    [[nodiscard]] Row rowAt(std::size_t step, std::size_t present, bool fold) const;
    [[nodiscard]] static Row turnsRow(const Loop& loop, std::size_t from, std::size_t to);

    std::size_t m_steps;
    std::vector<Loop> m_loops; ///< By start.
};

} // namespace pal::debug
