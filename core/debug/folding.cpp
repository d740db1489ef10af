#include "core/debug/folding.h"

#include "core/debug/lookup.h"

#include <algorithm>

namespace pal::debug {

using trace::Node;
using trace::StepKind;
using trace::StepMark;

class Loops::Finder {
public:
    Finder(const trace::Trace& trace, Loops& loops) : m_trace(trace), m_loops(loops) {
        for (int line = 0; line <= trace.lastLine(); ++line) {
            const auto statements = trace.statementsOn(line);
            const Node* first = statements.empty() ? nullptr : statements.front();
            const Node* body = first != nullptr && isLoop(*first) ? first->child("statements") : nullptr;
            m_lines.push_back({.hasComprehension = first != nullptr && holdsComprehension(*first)});
            if (body != nullptr && first->start.line == line) {
                m_lines.back().bodyStart = body->start.line;
                m_lines.back().bodyEnd = first->all("statements").back()->end.line;
            }
        }
    }

    void find() {
        for (std::uint32_t step = 0; step < m_trace.size(); ++step) {
            const StepMark mark = m_trace.mark(step);
            while (!m_open.empty() && !m_open.back().holds(mark)) {
                close(step);
            }
            if (mark.line < m_lines.size()) {
                take(step, mark);
            }
        }
        while (!m_open.empty()) {
            close(static_cast<std::uint32_t>(m_trace.size()));
        }
    }

private:
    struct LineFacts {
        int bodyStart = 0; ///< Of the loop that starts on this line.
        int bodyEnd = 0;
        bool hasComprehension = false;
    };

    struct Open {
        unsigned depth;
        int header;
        int bodyStart; ///< 0 for a comprehension, whose turns are the lines of the call that runs it.
        int bodyEnd;
        StepSequence turnStarts;
        bool enteredBody = true;

        [[nodiscard]] bool holds(StepMark mark) const {
            const auto line = static_cast<int>(mark.line);
            return mark.depth > depth ||
                   (mark.depth == depth && mark.kind() != StepKind::Call && line >= header && line <= bodyEnd);
        }
    };

    static bool holdsComprehension(const Node& statement) {
        return contains(statement, [](const Node& node) { return node.kind == "comprehension"; });
    }

    void take(std::uint32_t step, StepMark mark) {
        const auto line = static_cast<int>(mark.line);
        const LineFacts& facts = m_lines[mark.line];
        Open* open = m_open.empty() ? nullptr : &m_open.back();
        if (open != nullptr && open->bodyStart == 0 && mark.depth == open->depth + 1) {
            if (mark.kind() == StepKind::Line && (line == open->header || open->turnStarts.empty())) {
                open->header = line;
                open->turnStarts.add(step);
            }
        } else if (mark.kind() == StepKind::Call) {
            if (facts.hasComprehension && mark.depth > 0) {
                m_open.push_back({mark.depth - 1U, line, 0, 0, {}});
            }
        } else if (open != nullptr && open->depth == mark.depth && open->header == line) {
            if (mark.kind() == StepKind::Line && open->enteredBody) {
                open->turnStarts.add(step);
                open->enteredBody = open->bodyStart == line;
            }
        } else {
            if (open != nullptr && open->depth == mark.depth) {
                open->enteredBody = open->enteredBody || line >= open->bodyStart;
            }
            if (facts.bodyStart != 0 && mark.kind() == StepKind::Line) {
                m_open.push_back(
                    {mark.depth, line, facts.bodyStart, facts.bodyEnd, StepSequence(step), facts.bodyStart == line});
            }
        }
    }

    void close(std::uint32_t end) {
        Open& open = m_open.back();
        // The header's last visit only finds that the loop is over.
        const bool bodyOnHeader = open.bodyStart == 0 || open.bodyStart == open.header;
        if (!open.turnStarts.empty() && (!open.enteredBody || bodyOnHeader)) {
            end = open.turnStarts.takeLast();
        }
        if (open.turnStarts.size() >= minTurns) {
            m_loops.m_loops.push_back({open.turnStarts[0], end, std::move(open.turnStarts)});
        }
        m_open.pop_back();
    }

    const trace::Trace& m_trace;
    Loops& m_loops;
    std::vector<LineFacts> m_lines;
    std::vector<Open> m_open;
};

Loops::Loops(const trace::Trace& trace) : m_steps(trace.size()) {
    Finder(trace, *this).find();
    std::ranges::sort(m_loops, {}, &Loop::start);
    std::vector<std::size_t> enclosing;
    for (std::size_t at = 0; at < m_loops.size(); enclosing.push_back(at++)) {
        while (!enclosing.empty() && m_loops[enclosing.back()].end <= m_loops[at].start) {
            enclosing.pop_back();
        }
        m_loops[at].parent = enclosing.empty() ? SIZE_MAX : enclosing.back();
    }
}

Row Loops::turnsRow(const Loop& loop, std::size_t from, std::size_t to) {
    const StepSequence& starts = loop.turnStarts;
    const std::size_t end = to == starts.size() ? loop.end : starts[to];
    return {Row::Kind::Turns, starts[from - 1], end - 1, from, to, starts.size()};
}

Row Loops::rowAt(std::size_t step, std::size_t present, bool fold) const {
    Row row{.first = step, .last = step};
    const auto after = std::ranges::upper_bound(m_loops, step, {}, &Loop::start);
    // From the innermost loop outwards, so that the outermost fold wins.
    for (auto at = static_cast<std::size_t>(after - m_loops.begin()) - 1; at != SIZE_MAX; at = m_loops[at].parent) {
        const Loop& loop = m_loops[at];
        if (step >= loop.end) {
            continue;
        }
        const StepSequence& starts = loop.turnStarts;
        const std::size_t turn = starts.countUpTo(step);
        const std::size_t shown = present >= loop.start && present < loop.end ? starts.countUpTo(present) : 0;
        if (fold && turn != shown) {
            row = turn < shown ? turnsRow(loop, 1, shown - 1) : turnsRow(loop, shown + 1, starts.size());
        } else if (starts[turn - 1] == step && row.kind == Row::Kind::Step) {
            row = {Row::Kind::Step, step, step, turn, turn, starts.size()};
        }
    }
    return row;
}

std::vector<Row> Loops::rowsAround(std::size_t present, bool fold) const {
    std::vector<Row> rows{rowAt(present, present, fold)};
    while (rows.back().first > 0) {
        const std::size_t step = rows.back().first - 1;
        rows.push_back(rows.size() > reach ? Row{Row::Kind::Distant, 0, step} : rowAt(step, present, fold));
    }
    std::ranges::reverse(rows);
    for (const std::size_t before = rows.size(); rows.back().last + 1 < m_steps;) {
        const std::size_t step = rows.back().last + 1;
        rows.push_back(rows.size() - before >= reach ? Row{Row::Kind::Distant, step, m_steps - 1}
                                                     : rowAt(step, present, fold));
    }
    return rows;
}

} // namespace pal::debug
