#include "core/worker/record/recorder.h"

#include "core/worker/surroundings.h"

#include <atomic>
#include <set>

namespace pal::worker {
namespace {

using trace::Cut;
using trace::Op;
using trace::StepKind;

Recorder* active = nullptr;

struct OutOfTime {};

py::object localsOf(PyFrameObject* frame) {
    py::object locals = owned(PyFrame_GetLocals(frame));
    // From Python 3.13 on they come as a proxy.
    return PyDict_Check(locals.ptr()) ? locals : py::dict(locals);
}

/// Apart from these ways, only top-level lines bind globals, and steps inside calls need not look at them.
bool mayBindGlobalsInCalls(const trace::Node& module) {
    static const std::set<std::string_view> ways{"globals", "__globals__", "exec",     "eval",   "vars",
                                                 "locals",  "sys",         "__main__", "inspect"};
    bool found = false;
    module.walk([&](const trace::Node& node) {
        found = found || node.kind == "Global" || node.kind == "NamedExpr" ||
                ways.contains(std::string_view(node.text).substr(0, node.text.find(' ')));
        return !found;
    });
    return found;
}

trace::ByteWriter startTrace(const Board& board, const trace::Node& syntax, const Limits& limits) {
    trace::ByteWriter out(board.trace().first(std::min(limits.traceBytes, maxTraceBytes)));
    writeSyntax(out, syntax);
    return out;
}

} // namespace

Recorder::Recorder(const Board& board, std::span<char> workspace, const trace::Node& syntax, const Limits& limits)
    : m_board(board), m_workspace(workspace.data(), workspace.size(), std::pmr::null_memory_resource()),
      m_memory({.max_blocks_per_chunk = 16, .largest_required_pool_block = 1 << 22}, &m_workspace),
      m_out(startTrace(board, syntax, limits)), m_names(m_out), m_heap(m_out, m_names, m_guard, m_memory),
      m_effects(syntax, m_heap), m_globals(programGlobals()), m_allowance(limits.seconds * protocol::recordingShare) {
    const auto isPreloaded = [](const auto& global) { return !utf8(py::str(global.first)).starts_with("__"); };
    m_callsMayBindGlobals =
        mayBindGlobalsInCalls(syntax) || std::any_of(m_globals.begin(), m_globals.end(), isPreloaded);
    m_stack.push_back({nullptr, Bindings(0)});
    active = this;
    PyEval_SetTrace(onEvent, nullptr);
}

void Recorder::breakAfter(std::size_t step, std::function<void(PyFrameObject*)> onBreak) {
    m_breakStep = step;
    m_onBreak = std::move(onBreak);
}

int Recorder::onEvent(PyObject* /*unused*/, PyFrameObject* frame, int event, PyObject* value) {
    Recorder& self = *active;
    if (self.m_guard.isRaised()) [[unlikely]] {
        if (event == PyTrace_CALL && isCodeOfAnyTurn(frame)) {
            PyErr_SetString(PyExc_RuntimeError, "recording runs none of the program's code");
            return -1;
        }
        return 0;
    }
    try {
        self.handle(frame, event, value);
    } catch (const OutOfTime&) {
        self.stop(Cut::TooSlow);
    } catch (const std::exception&) {
        self.stop(Cut::TooLarge);
    }
    return 0;
}

void Recorder::stop(Cut why) {
    PyErr_Clear();
    m_board.header().cut = why;
    // Or memory that the program frees from here on would still count against it.
    finish();
}

void Recorder::finish() {
    PyEval_SetTrace(nullptr, nullptr);
    if (m_stack.empty()) {
        return;
    }
    for (Activation& activation : m_stack) {
        activation.bindings.abandon();
    }
    m_stack.clear();
    m_heap.abandon();
}

void Recorder::handle(PyFrameObject* frame, int event, PyObject* value) {
    if (event == PyTrace_CALL) {
        if (isProgramCode(frame)) {
            enter(frame);
        }
        return;
    }
    if (frame != m_stack.back().frame) {
        return;
    }
    if (event == PyTrace_LINE) {
        startLine(PyFrame_GetLineNumber(frame));
    } else if (event == PyTrace_RETURN) {
        leave(value);
    } else if (event == PyTrace_EXCEPTION) {
        PyObject* exception = PyTuple_GET_ITEM(value, 1);
        // These are how loops and generators end.
        if (PyErr_GivenExceptionMatches(exception, PyExc_StopIteration) == 0 &&
            PyErr_GivenExceptionMatches(exception, PyExc_GeneratorExit) == 0) {
            writeValueEvent(Op::Raise, exception);
        }
    }
}

// Nearly every event is a line, and the calls on its way would be a good part of its cost.
[[gnu::flatten]] void Recorder::startLine(int line) {
    closeStep();
    openStep(line, StepKind::Line);
}

void Recorder::enter(PyFrameObject* frame) {
    if (!std::exchange(m_begun, true)) {
        const Guard::Scope guarded(m_guard);
        updateVariables();
        m_heap.fillNew();
        m_out.code(Op::Begin);
    }
    const py::object code = owned(reinterpret_cast<PyObject*>(PyFrame_GetCode(frame)));
    auto* details = reinterpret_cast<PyCodeObject*>(code.ptr());
    if (m_stack.size() == 1 && PyUnicode_CompareWithASCIIString(details->co_name, "<module>") == 0) {
        m_stack.back().frame = frame;
        return;
    }
    if (m_stack.size() > trace::maxDepth) {
        throw std::length_error("calls nest too deeply");
    }
    // Between two calls from one line, there is a step only if something happened.
    m_stack.back().owesStep = m_stack.back().kind == StepKind::Line;
    closeStep();

    const std::uint32_t name = m_names.idOf(utf8(details->co_name));
    m_out.code(Op::Enter);
    m_out.number(name);
    m_stack.push_back({frame, Bindings(m_stack.size()), details->co_nfreevars != 0, details->co_ncellvars != 0});
    Activation& callee = m_stack.back();
    callee.line = std::max(1, PyFrame_GetLineNumber(frame));
    callee.kind = StepKind::Call;
    callee.owesStep = true;
    // Nothing has run since the caller's step was closed, unless a library made this call by itself.
    callee.predicted = m_stack[m_stack.size() - 2].line != 0;
    closeStep();
    // A generator goes on in the middle of its line.
    openStep(callee.line, StepKind::Resume);
    callee.owesStep = false;
}

void Recorder::leave(PyObject* returned) {
    Activation& callee = m_stack.back();
    if (m_stack.size() == 1) {
        closeStep();
        callee.frame = nullptr;
        callee.line = 0;
        return;
    }
    if (returned != nullptr) {
        writeValueEvent(Op::Return, returned);
    }
    callee.owesStep = true;
    closeStep();
    m_out.code(Op::Leave);
    callee.bindings.releaseAll(m_heap);
    m_stack.pop_back();
    m_heap.collect();
    openStep(m_stack.back().line, StepKind::Resume);
}

void Recorder::openStep(int line, StepKind kind) {
    Activation& top = m_stack.back();
    line = std::clamp(line, 0, trace::maxLine);
    // In the middle of a statement, it may already have found its targets, so those of its start still count.
    const bool starts =
        kind == StepKind::Line && (!m_heap.isLarge() || line == top.line || !m_effects.inOneStatement(line, top.line));
    top.line = line;
    top.kind = kind;
    top.owesStep = true;
    if (starts) {
        top.touches.clear();
    }
    constexpr std::size_t maxTouches = 64;
    top.predicted = top.line != 0 && m_heap.isLarge() && !m_heap.hasViews() && top.touches.size() < maxTouches &&
                    (starts || top.predicted) && [&] {
                        const Guard::Scope guarded(m_guard);
                        m_guard.raise();
                        const py::object locals = m_stack.size() == 1 ? m_globals : localsOf(top.frame);
                        return m_effects.predict(top.line, locals.ptr(), top.touches);
                    }();
}

void Recorder::writeValueEvent(Op op, PyObject* value) {
    const Guard::Scope guarded(m_guard);
    m_heap.retain(value);
    m_out.code(op);
    m_heap.write(value);
    m_stack.back().owesStep = true;
    m_shownOnce.push_back(value);
}

void Recorder::updateVariables() {
    const std::size_t top = m_stack.size() - 1;
    for (std::size_t depth = m_stack[top].borrowsVariables ? 1 : std::max<std::size_t>(top, 1); depth <= top; ++depth) {
        if (depth == top || m_stack[depth].lendsVariables) {
            m_stack[depth].bindings.update(localsOf(m_stack[depth].frame).ptr(), depth == top, m_out, m_names, m_heap);
        }
    }
    if (top == 0 || m_callsMayBindGlobals) {
        m_stack[0].bindings.update(m_globals.ptr(), top == 0, m_out, m_names, m_heap);
    }
}

void Recorder::closeStep() {
    Activation& top = m_stack.back();
    if (top.line == 0) {
        return;
    }
    const std::size_t sizeBefore = m_out.size();
    {
        const Guard::Scope guarded(m_guard);
        updateVariables();
        if (!m_heap.isIdle()) {
            top.predicted ? m_heap.compare(top.touches) : m_heap.compareAll();
            m_heap.fillNew();
        }
    }
    if (!m_heap.isIdle()) {
        m_heap.collect();
    }
    if (const std::size_t printed = m_board.header().outputBytes; printed != std::exchange(m_printed, printed)) {
        m_out.code(Op::Output);
        m_out.number(printed);
    }
    if (top.owesStep || m_out.size() != sizeBefore) {
        commitStep();
    }
}

void Recorder::commitStep() {
    const Activation& top = m_stack.back();
    m_out.number(trace::stepCode(top.line, top.kind));
    // The host reads up to this mark at any time.
    std::atomic_ref(m_board.header().traceBytes).store(m_out.size(), std::memory_order_release);
    // Dropping them belongs to the next step, so that this one can still show them.
    for (PyObject* value : m_shownOnce) {
        m_heap.release(value);
    }
    m_shownOnce.clear();

    if (m_steps++ == m_breakStep) {
        m_onBreak(top.frame);
    }
    if (m_steps == trace::maxSteps) {
        throw std::length_error("too many steps");
    }
    constexpr std::size_t stepsBetweenClocks = 64;
    if (m_steps % stepsBetweenClocks == 0 || m_heap.isLarge()) {
        const auto spent = std::chrono::steady_clock::now() - m_started;
        m_board.header().recordingMicroseconds = static_cast<std::uint64_t>(spent / std::chrono::microseconds(1));
        if (spent > m_allowance && !m_onBreak) {
            throw OutOfTime();
        }
    }
}

} // namespace pal::worker
