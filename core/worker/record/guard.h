#pragma once

#include "core/worker/python.h"

#include <algorithm>
#include <climits>

namespace pal::worker {

/// While the recorder looks inside values, Python reports any call that this causes, so that calls of the program's
/// own code can be refused. Garbage collection waits, or its finalisers would be refused too.
/// Most steps touch only numbers, so the guard is raised only by the code that needs it.
class Guard {
public:
    /// Lowers the guard at its end.
    class Scope {
    public:
        explicit Scope(Guard& guard) : m_guard(guard) {}
        Scope(const Scope&) = delete;
        ~Scope() { m_guard.lower(); }

    private:
        Guard& m_guard;
    };

    [[nodiscard]] bool isRaised() const { return m_raised; }

    /// Only within a Scope, inside the trace function.
    void raise() {
        // Describing a value takes calls of its own, which must work even at the program's recursion limit.
        constexpr int spareDepth = 100;
        if (!std::exchange(m_raised, true)) {
            m_collecting = PyGC_Disable() != 0;
            m_recursionLimit = std::min(Py_GetRecursionLimit(), INT_MAX - spareDepth);
            Py_SetRecursionLimit(m_recursionLimit + spareDepth);
            PyThreadState_LeaveTracing(PyThreadState_Get());
        }
    }

private:
    void lower() {
        if (std::exchange(m_raised, false)) {
            PyThreadState_EnterTracing(PyThreadState_Get());
            Py_SetRecursionLimit(m_recursionLimit);
            if (m_collecting) {
                PyGC_Enable();
            }
        }
    }

    bool m_raised = false;
    bool m_collecting = false;
    int m_recursionLimit = 0;
};

} // namespace pal::worker
