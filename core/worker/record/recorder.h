#pragma once

#include "core/worker/board.h"
#include "core/worker/record/bindings.h"
#include "core/worker/record/effects.h"

#include <chrono>
#include <functional>

namespace pal::worker {

/// Records each line of the program, and what it changed, on the board. It starts when it is made.
/// When the trace is full or recording has taken too long, the program runs on unrecorded.
class Recorder {
public:
    static constexpr std::size_t workspaceBytes = std::size_t{512} << 20;

    Recorder(const Board& board, std::span<char> workspace, const trace::Node& syntax, const Limits& limits);

    /// Lets go of all that it holds, for a process that goes on.
    void finish();

    void breakAfter(std::size_t step, std::function<void(PyFrameObject*)> onBreak);

private:
    struct Activation {
        PyFrameObject* frame;
        Bindings bindings;
        bool borrowsVariables = false; ///< From a function that encloses it.
        bool lendsVariables = false;
        int line = 0;
        trace::StepKind kind = trace::StepKind::Line;
        bool owesStep = false; ///< The open step is recorded even if it changes nothing.
        bool predicted = false;
        std::vector<Touch> touches;
    };

    static int onEvent(PyObject* unused, PyFrameObject* frame, int event, PyObject* value);
    void handle(PyFrameObject* frame, int event, PyObject* value);
    void startLine(int line);
    void enter(PyFrameObject* frame);
    void leave(PyObject* returned);
    void openStep(int line, trace::StepKind kind);
    void closeStep();
    void commitStep();
    void writeValueEvent(trace::Op op, PyObject* value);
    void updateVariables();
    void stop(trace::Cut why);

    Board m_board;
    std::pmr::monotonic_buffer_resource m_workspace;
    std::pmr::unsynchronized_pool_resource m_memory;
    trace::ByteWriter m_out;
    Names m_names;
    Guard m_guard;
    Heap m_heap;
    Effects m_effects;
    py::dict m_globals;
    std::vector<Activation> m_stack;
    std::vector<PyObject*> m_shownOnce; ///< What the open step returned or raised.
    bool m_callsMayBindGlobals = true;
    bool m_begun = false;
    std::size_t m_steps = 0;
    std::size_t m_printed = 0;
    std::chrono::steady_clock::time_point m_started = std::chrono::steady_clock::now();
    std::chrono::duration<double> m_allowance;
    std::size_t m_breakStep = SIZE_MAX;
    std::function<void(PyFrameObject*)> m_onBreak;
};

} // namespace pal::worker
