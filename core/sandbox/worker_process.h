#pragma once

#include "core/base/result.h"
#include "core/protocol/messages.h"
#include "core/protocol/policy.h"
#include "core/sandbox/board_reader.h"

#include <QDeadlineTimer>

#include <stop_token>

namespace pal {

/// One warm pal-worker, which keeps a child waiting and runs one program at a time. Its calls block.
class WorkerProcess {
public:
    /// Starts the process without waiting for it. A failure shows in `greeting` and `run`.
    WorkerProcess(const QString& program, const Policy& policy);
    WorkerProcess(const WorkerProcess&) = delete;
    ~WorkerProcess();

    /// The host's end of the waiting child's, if the policy has one.
    Descriptor takeFetchLine() { return std::move(m_fetchLine); }
    /// False once it, or its waiting child, has died.
    [[nodiscard]] bool isUsable() const;

    Result<protocol::Greeting> greeting(const std::stop_token& stop);
    /// A child that does not hold the job's earlier turns runs them first, each under its own clock.
    Execution run(const Job& job, const std::stop_token& stop);

    /// Whether the child has run turns, and waits for another. It does only for a job with a notebook.
    [[nodiscard]] bool holdsTurns() const { return m_holdsTurns; }
    void endTurns();

private:
    enum class Wait { Ready, TimeUp, Stopped };
    struct Ending {
        Wait wait = Wait::Ready;
        std::string report;
    };

    void spawnChild();
    Execution runOne(const Job& job, bool keepsChild, const std::stop_token& stop);
    Wait waitFor(int descriptor, short events, QDeadlineTimer deadline, const std::stop_token& stop) const;
    std::optional<std::string> receive(QDeadlineTimer deadline, const std::stop_token& stop);
    Ending converse(const Job& job, const std::stop_token& stop);
    Execution conclude(const Job& job, const Ending& ending);
    std::optional<int> reapChild();

    bool m_fetches;
    Descriptor m_fetchLine;
    pid_t m_pid = 0;
    Descriptor m_control;
    Descriptor m_wakeUp;
    Descriptor m_channel;
    std::shared_ptr<const BoardReader> m_board;
    std::optional<protocol::Greeting> m_greeting;
    QString m_problem;
    bool m_holdsTurns = false;
};

} // namespace pal
