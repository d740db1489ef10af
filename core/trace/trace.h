#pragma once

#include "core/trace/state.h"
#include "core/trace/syntax.h"

#include <deque>
#include <functional>
#include <unordered_map>

namespace pal::trace {

/// The record of one run. It never changes, so threads can share it.
class Trace {
public:
    /// Checks and indexes what a worker recorded. Damaged bytes, or `giveUp` turning true, cut the trace there.
    Trace(std::string program, std::string bytes, Cut cut, const std::function<bool()>& giveUp = {});

    /// Adds whole steps to the bytes, never moving those that are there. With the last of them, it gives the cut.
    using Feed = std::function<std::optional<Cut>(std::string& bytes)>;
    /// The same, for a run that is still being recorded.
    Trace(std::string program, const Feed& feed, const std::function<bool()>& giveUp);
    Trace(const Trace&) = delete;
    Trace& operator=(const Trace&) = delete;

    [[nodiscard]] std::size_t size() const { return m_marks.size(); }
    [[nodiscard]] StepMark mark(std::size_t step) const { return m_marks[step]; }
    [[nodiscard]] Cut cut() const { return m_cut; }
    [[nodiscard]] std::string_view bytes() const { return m_bytes; }

    [[nodiscard]] const Source& source() const { return m_source; }
    [[nodiscard]] const Node& syntax() const { return m_syntax; }
    [[nodiscard]] std::span<const Node* const> statementsOn(int line) const;
    [[nodiscard]] int lastLine() const { return static_cast<int>(m_statements.size()) - 1; }

    [[nodiscard]] std::string_view name(NameId id) const { return m_names[id]; }
    [[nodiscard]] std::optional<NameId> nameId(std::string_view name) const;
    [[nodiscard]] Value value(ValueRef ref) const;

private:
    friend class Cursor;

    void findEvents();
    Cut index(const Feed& feed, const std::function<bool()>& giveUp);

    Source m_source;
    std::string m_bytes;
    std::string_view m_events;
    Cut m_cut = Cut::No;
    Node m_syntax;
    LineStatements m_statements;
    std::vector<std::string_view> m_names;
    std::unordered_map<std::string_view, NameId> m_nameIds;
    std::deque<StepMark> m_marks; ///< Unlike a vector, it never needs twice its size in order to grow.
    std::vector<State> m_checkpoints{1};
};

/// Looks at a trace just after one of its steps. Moving runs nothing: it replays from the nearest checkpoint.
class Cursor {
public:
    explicit Cursor(const Trace& trace) : m_trace(&trace) {}

    /// `step` is below the trace's size.
    void seek(std::size_t step);

    [[nodiscard]] const Trace& trace() const { return *m_trace; }
    [[nodiscard]] std::size_t step() const { return m_state.steps() - 1; }
    [[nodiscard]] const State& state() const { return m_state; }
    [[nodiscard]] const Delta& delta() const { return m_delta; }

    /// What a name means on the present line: a local, or else a global.
    [[nodiscard]] std::optional<VariableKey> resolve(std::string_view name) const;
    [[nodiscard]] std::optional<ValueRef> valueOf(VariableKey key) const;
    [[nodiscard]] const Object* objectAt(ValueRef ref) const;

    /// Whether this step changed the value, or something in it, in place.
    [[nodiscard]] bool changedInPlace(ValueRef ref) const;
    /// The present frame's variables and the globals that this step assigned or changed in place.
    [[nodiscard]] std::vector<std::pair<VariableKey, ValueRef>> changedVariables() const;

private:
    const Trace* m_trace;
    State m_state;
    Delta m_delta;
};

} // namespace pal::trace
