#pragma once

#include "core/base/paths.h"
#include "core/base/result.h"
#include "core/protocol/messages.h"
#include "core/sandbox/execution.h"

#include <QCoroTask>
#include <QThreadPool>

#include <mutex>
#include <stop_token>

namespace pal {

struct AccessInForce;

/// Runs programs, each in a fresh confined process, on a pool of warm workers, with what the user has given.
class Sandbox {
public:
    explicit Sandbox(QString workerProgram = besideProgram("pal-worker"));
    /// Waits for the runs under way, so stop them first.
    ~Sandbox();

    /// Starts a worker ahead of need, without waiting for it.
    void warmUp();

    /// What runs and confines programs here, or why nothing can.
    QCoro::Task<Result<protocol::Greeting>> describe(std::stop_token stop = {});

    QCoro::Task<Execution> run(Job job, std::stop_token stop = {});
    /// The same, on the calling thread. Any number of threads may call it.
    Execution runAndWait(const Job& job, const std::stop_token& stop = {});
    /// Ends the notebook's turns, and takes its worker back.
    void close(Notebook& notebook);

private:
    friend class Notebook;
    struct Worker;

    Execution runInPython(const Job& job, const AccessInForce& given, const std::stop_token& stop);
    Execution runOutsidePython(const Job& job, const AccessInForce& given, const std::stop_token& stop);
    std::unique_ptr<Worker> take(const Job& job, const AccessInForce& given);
    void putBack(std::unique_ptr<Worker> worker);

    QString m_workerProgram;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Worker>> m_idle;
    QThreadPool m_threads;
};

} // namespace pal
