#pragma once

#include "core/sandbox/sandbox.h"

namespace pal {

/// Keeps the process of one turn for the next. Between turns it holds no thread, so any number can wait at once.
/// Where it has no process, a turn starts a new one and runs the earlier turns again.
class Notebook {
public:
    /// Over all notebooks. Each is two processes and four descriptors.
    static constexpr int maxKept = 64;

    Notebook();
    Notebook(const Notebook&) = delete;
    ~Notebook();

    /// Null if it keeps none.
    std::unique_ptr<Sandbox::Worker> take();
    /// Takes over a worker whose turns can go on, if there is room.
    void offer(std::unique_ptr<Sandbox::Worker>& worker);

private:
    std::unique_ptr<Sandbox::Worker> m_worker;
};

} // namespace pal
