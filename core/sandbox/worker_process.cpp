#include "core/sandbox/worker_process.h"

#include "core/protocol/control.h"
#include "core/sandbox/launch.h"
#include "core/sandbox/trace_follower.h"
#include "core/trace/syntax.h"

#include <QElapsedTimer>
#include <QFile>
#include <QObject>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <span>

namespace pal {
namespace {

using namespace std::chrono_literals;
using protocol::Command;

std::shared_ptr<const trace::Node> syntaxIn(const Report& report) {
    try {
        trace::ByteReader in(report.syntax, 0);
        return report.syntax.empty() ? nullptr : std::make_shared<trace::Node>(trace::readSyntax(in));
    } catch (const trace::Malformed&) {
        return nullptr;
    }
}

Execution fromReport(const Report& report) {
    Execution execution{.outcome = report.outcome, .answerSource = QString::fromStdString(report.answerSource)};
    execution.syntax = syntaxIn(report);
    execution.artifacts = {report.artifacts.begin(), report.artifacts.end()};
    if (report.answer) {
        execution.answer = QString::fromStdString(*report.answer);
    }
    if (const auto& error = report.error) {
        execution.error = {QString::fromStdString(error->type), QString::fromStdString(error->message), error->line};
    }
    for (const std::string& name : report.preloaded) {
        execution.preloaded.append(QString::fromStdString(name));
    }
    return execution;
}

Execution cancelled() {
    return Execution::failed(Outcome::Cancelled, "Cancelled", QObject::tr("The program was stopped."));
}

QString workerDied() {
    return QObject::tr("The sandbox's process (pal-worker) died. Run again, and a new one will start.");
}

} // namespace

WorkerProcess::WorkerProcess(const QString& program, const Policy& policy)
    : m_fetches(policy.fetches), m_wakeUp(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    Launch launch = m_wakeUp ? launchWorker(QFile::encodeName(program).toStdString(), policy) : Launch{.error = errno};
    if (launch.error != 0) {
        m_problem = QObject::tr("Cannot start %1: %2. Build or install PAL Workbench again.")
                        .arg(program, qt_error_string(launch.error));
        return;
    }
    m_pid = launch.pid;
    m_control = std::move(launch.control);
    spawnChild();
}

WorkerProcess::~WorkerProcess() {
    if (m_pid > 0) {
        // Its child dies with it.
        kill(m_pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(m_pid, nullptr, 0));
    }
}

void WorkerProcess::endTurns() {
    if (m_holdsTurns) {
        spawnChild();
    }
}

void WorkerProcess::spawnChild() {
    m_holdsTurns = false;
    auto [ours, theirs] = socketPair(SOCK_STREAM);
    m_channel = std::move(ours);
    m_board = std::make_shared<BoardReader>();
    Descriptor theirFetchLine;
    if (m_fetches) {
        std::tie(m_fetchLine, theirFetchLine) = socketPair(SOCK_STREAM);
    }
    protocol::sendOrder(m_control.get(), Command::Spawn, theirs.get(), m_board->descriptor(), theirFetchLine.get());
}

bool WorkerProcess::isUsable() const {
    std::array<pollfd, 2> watched{{{m_control.get(), POLLRDHUP, 0}, {m_channel.get(), POLLRDHUP, 0}}};
    // A child that was only just forked can hold the control socket open for a dead parent.
    siginfo_t ended{};
    return m_problem.isEmpty() && m_channel && poll(watched.data(), watched.size(), 0) == 0 &&
           waitid(P_PID, static_cast<id_t>(m_pid), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

WorkerProcess::Wait WorkerProcess::waitFor(int descriptor, short events, QDeadlineTimer deadline,
                                           const std::stop_token& stop) const {
    const std::stop_callback wake(stop, [this] { eventfd_write(m_wakeUp.get(), 1); });
    std::array<pollfd, 2> watched{{{descriptor, events, 0}, {m_wakeUp.get(), POLLIN, 0}}};
    while (!stop.stop_requested()) {
        const int ready = poll(watched.data(), watched.size(), static_cast<int>(deadline.remainingTime()));
        if (ready == 0) {
            return Wait::TimeUp;
        }
        if (ready > 0 && watched[0].revents != 0) {
            return Wait::Ready;
        }
        eventfd_t earlierStops = 0;
        eventfd_read(m_wakeUp.get(), &earlierStops);
    }
    return Wait::Stopped;
}

std::optional<std::string> WorkerProcess::receive(QDeadlineTimer deadline, const std::stop_token& stop) {
    std::array<char, 4096> packet{};
    if (waitFor(m_control.get(), POLLIN, deadline, stop) != Wait::Ready) {
        return std::nullopt;
    }
    ssize_t size = recv(m_control.get(), packet.data(), packet.size(), 0);
    // A worker that left with our order unread shows as a reset first, and its last words after.
    if (size < 0 && errno == ECONNRESET) {
        size = recv(m_control.get(), packet.data(), packet.size(), 0);
    }
    return size > 0 ? std::optional(std::string(packet.data(), static_cast<std::size_t>(size))) : std::nullopt;
}

Result<protocol::Greeting> WorkerProcess::greeting(const std::stop_token& stop) {
    if (!m_greeting && m_problem.isEmpty()) {
        const auto packet = receive(QDeadlineTimer(2min), stop);
        if (!packet && stop.stop_requested()) {
            return failure({});
        }
        m_greeting = packet ? protocol::decodeGreeting(*packet) : std::nullopt;
        if (!m_greeting) {
            m_problem = workerDied();
        } else if (!m_greeting->problem.empty()) {
            m_problem = QObject::tr("Programs cannot be confined here, so none will run. %1.")
                            .arg(QString::fromStdString(m_greeting->problem));
        }
    }
    if (!m_greeting || !m_problem.isEmpty()) {
        return failure(m_problem);
    }
    return *m_greeting;
}

Execution WorkerProcess::run(const Job& job, const std::stop_token& stop) {
    for (const std::string& program : m_holdsTurns ? std::span<const std::string>() : std::span(job.earlier)) {
        Execution again = runOne({.program = program, .environment = job.environment, .turns = job.turns}, true, stop);
        if (!m_holdsTurns) {
            const Fault fault = again.error.value_or(Fault());
            return Execution::failed(again.outcome, fault.type,
                                     QObject::tr("An earlier turn did not run again. %1").arg(fault.message));
        }
    }
    return runOne(job, job.notebook != nullptr, stop);
}

Execution WorkerProcess::runOne(const Job& job, bool keepsChild, const std::stop_token& stop) {
    const auto ready = greeting(stop);
    if (stop.stop_requested()) {
        endTurns();
        return cancelled();
    }
    if (!ready || !m_board) {
        return Execution::failed(Outcome::Crashed, Execution::sandboxError, m_problem);
    }
    const std::shared_ptr<const BoardReader> board = m_board;
    std::optional<TraceFollower> follower;
    if (job.trace && !job.probe) {
        follower.emplace(*board, job.program, stop);
    }
    QElapsedTimer clock;
    clock.start();
    const Ending ending = converse(job, stop);
    const double seconds = static_cast<double>(clock.nsecsElapsed()) / 1e9;
    Execution execution = conclude(job, ending);
    execution.seconds = seconds;
    if (job.turns > 0 && !job.probe && execution.outcome == Outcome::NoAnswer && execution.error->type == u"NoAnswer") {
        execution.error.reset();
    }

    // A child leaves as soon as it has reported either of those errors.
    m_holdsTurns = keepsChild && job.turns > 0 && !endsProcess(execution.outcome) &&
                   !QStringList{"PreloadError", "InvalidAnswer"}.contains(execution.error.value_or(Fault()).type);
    if (!m_holdsTurns) {
        spawnChild();
    }
    board->collectOutput(execution);
    if (follower) {
        execution.trace = follower->finish();
    }
    if (m_holdsTurns) {
        board->clear();
    }
    return execution;
}

WorkerProcess::Ending WorkerProcess::converse(const Job& job, const std::stop_token& stop) {
    using Seconds = std::chrono::duration<double>;
    const auto started = std::chrono::steady_clock::now();
    const Seconds limit(job.environment.limits.seconds);
    Seconds credit(0);

    const std::string request = protocol::encode(job);
    std::string_view unsent = request;
    Ending ending;
    std::array<char, 16384> piece; // NOLINT(*-member-init): recv fills it
    while (!protocol::isWhole(ending.report) && ending.report.size() <= protocol::maxReportBytes) {
        if (!unsent.empty()) {
            const ssize_t sent = send(m_channel.get(), unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
            unsent.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
        }
        const auto deadline = std::chrono::time_point_cast<std::chrono::nanoseconds>(started + limit + credit);
        ending.wait = waitFor(m_channel.get(), unsent.empty() ? POLLIN : POLLIN | POLLOUT,
                              QDeadlineTimer(deadline, Qt::PreciseTimer), stop);
        if (ending.wait == Wait::TimeUp && job.trace && m_board) {
            const Seconds recording(static_cast<double>(m_board->header().recordingMicroseconds) / 1e6);
            if (const Seconds earned = std::min(recording, limit * protocol::recordingShare); earned > credit) {
                credit = earned;
                continue;
            }
        }
        if (ending.wait != Wait::Ready) {
            break;
        }
        const ssize_t size = recv(m_channel.get(), piece.data(), piece.size(), MSG_DONTWAIT);
        const bool closed = size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
        ending.report.append(piece.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
        // Time is also up for a child that keeps writing, or that its CPU limit ended while this host was suspended.
        const bool overdue = std::chrono::steady_clock::now() > started + limit * (1 + protocol::recordingShare) + 1s;
        if (overdue && !protocol::isWhole(ending.report)) {
            ending.wait = Wait::TimeUp;
            break;
        }
        if (closed) {
            break;
        }
    }
    return ending;
}

Execution WorkerProcess::conclude(const Job& job, const Ending& ending) {
    if (ending.wait == Wait::Ready) {
        if (const auto report = protocol::decodeReport(ending.report)) {
            return fromReport(*report);
        }
    } else {
        protocol::sendOrder(m_control.get(), Command::Interrupt);
        waitFor(m_channel.get(), POLLRDHUP, QDeadlineTimer(100ms), {});
    }
    const auto status = reapChild();
    if (!status || !m_board) {
        m_problem = workerDied();
        return Execution::failed(Outcome::Crashed, Execution::sandboxError, m_problem);
    }
    if (ending.wait == Wait::Ready) {
        const QString cause = WIFSIGNALED(*status) && ending.report.empty()
                                  ? QString::fromLatin1(sigdescr_np(WTERMSIG(*status)))
                                  : QObject::tr("it left without a report");
        return Execution::failed(Outcome::Crashed, "Crash", QObject::tr("The program's process died (%1).").arg(cause));
    }
    const QString tooLong =
        QObject::tr("The program was still running after %1 s.").arg(job.environment.limits.seconds);
    Execution execution =
        ending.wait == Wait::Stopped ? cancelled() : Execution::failed(Outcome::Timeout, "Timeout", tooLong);
    execution.error->line =
        static_cast<int>(std::min<std::uint32_t>(m_board->header().interruptedLine, trace::maxLine));
    return execution;
}

std::optional<int> WorkerProcess::reapChild() {
    const auto reply =
        protocol::sendOrder(m_control.get(), Command::Reap) ? receive(QDeadlineTimer(5s), {}) : std::nullopt;
    return reply ? std::optional(std::atoi(reply->c_str())) : std::nullopt;
}

} // namespace pal
