#include "core/model/engine/engine_client.h"

#include "core/base/paths.h"
#include "core/model/engine/engine_socket.h"
#include "core/model/model_errors.h"
#include "core/model/waiter.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QDir>
#include <QLocalSocket>
#include <QProcess>
#include <QStandardPaths>

namespace pal {
namespace {

using namespace std::chrono_literals;
using Lent = tl::expected<Server, ModelError>;

/// Null if there is no keeper. Connecting to a socket on this computer takes no time.
std::unique_ptr<QLocalSocket> tellKeeper(const QJsonObject& message) {
    auto socket = std::make_unique<QLocalSocket>();
    socket->setSocketOptions(QLocalSocket::AbstractNamespaceOption);
    socket->connectToServer(engineSocketName());
    if (socket->state() != QLocalSocket::ConnectedState || !isOwnUser(*socket)) {
        return nullptr;
    }
    sendMessage(*socket, message);
    socket->flush();
    return socket;
}

bool isConnected(const QLocalSocket& socket) {
    return socket.state() == QLocalSocket::ConnectedState;
}

/// Nothing if the keeper has gone, the time has run out, or a stop was requested.
QCoro::Task<std::optional<QJsonObject>> nextMessage(QLocalSocket& socket, std::chrono::milliseconds patience,
                                                    std::stop_token stop) {
    Waiter waiter(stop);
    waiter.wakeOn(&socket, &QLocalSocket::readyRead);
    waiter.wakeOn(&socket, &QLocalSocket::disconnected);
    for (bool woken = true; woken && !socket.canReadLine() && isConnected(socket) && !stop.stop_requested();) {
        woken = co_await waiter.wait(patience);
    }
    co_return takeMessage(socket);
}

Result<> startKeeper() {
    QProcessEnvironment environment = engineEnvironment();
    environment.insert("PALWB_HOME", homeFolder());
    QProcess keeper;
    keeper.setProgram(besideProgram("pal-engine"));
    keeper.setProcessEnvironment(environment);
    // It outlives us, and must not hold our folder, or a pipe whose reader waits for the end.
    keeper.setWorkingDirectory(QDir::rootPath());
    keeper.setStandardInputFile(QProcess::nullDevice());
    keeper.setStandardOutputFile(QProcess::nullDevice());
    keeper.setStandardErrorFile(QProcess::nullDevice());
    if (!keeper.startDetached()) {
        return failure(QObject::tr("Cannot start %1. Build or install the workbench again.").arg(keeper.program()));
    }
    return {};
}

Server serverIn(const QJsonObject& message) {
    return {.provider = findProvider("llamacpp"),
            .root = QString("http://127.0.0.1:%1/v1").arg(message["port"].toInt()),
            .ownKey = message["key"].toString().toLatin1()};
}

Lent halting(const QString& message) {
    return Lent(tl::unexpect, ModelError{ModelError::Kind::Halting, message});
}

QString stoppedByUser() {
    return QObject::tr("The local engine was stopped. The next request starts it again.");
}

} // namespace

QString findEngine() {
    const QString onPath = QStandardPaths::findExecutable("llama-server");
    return onPath.isEmpty() ? QStandardPaths::findExecutable(besideProgram("../engine/bin/llama-server")) : onPath;
}

QString stampOf(const QString& file) {
    const QFileInfo facts(file);
    return QString("%1 %2").arg(facts.size()).arg(facts.lastModified().toMSecsSinceEpoch());
}

QCoro::Task<std::optional<EngineStatus>> engineStatus(std::stop_token stop) {
    const auto socket = tellKeeper({{"do", "describe"}});
    if (!socket) {
        co_return std::nullopt;
    }
    const std::optional<QJsonObject> facts = co_await nextMessage(*socket, 5s, stop);
    if (!facts) {
        co_return std::nullopt;
    }
    co_return EngineStatus{facts->value("file").toString(), facts->value("state") == "ready",
                           facts->value("keeper").toInteger(), facts->value("engine").toInteger(), serverIn(*facts)};
}

QCoro::Task<Result<bool>> stopEngine() {
    const auto socket = tellKeeper({{"do", "stop"}});
    if (!socket) {
        co_return Result<bool>(false);
    }
    const std::stop_token never;
    co_await nextMessage(*socket, 30s, never);
    co_return isConnected(*socket) ? Result<bool>(failure(QObject::tr("The local engine does not answer. End the "
                                                                      "process pal-engine yourself.")))
                                   : Result<bool>(true);
}

EnginePresence stayWithEngine() {
    return tellKeeper({{"do", "stay"}});
}

EngineLoan::EngineLoan() = default;

EngineLoan::~EngineLoan() {
    if (m_socket) {
        m_socket->disconnect(); // Our own hanging up is no loss.
    }
}

QCoro::Task<Lent> EngineLoan::begin(QString file, QString name, ReplyListener listener, std::stop_token stop) {
    const QString program = findEngine();
    if (program.isEmpty()) {
        co_return halting(QObject::tr("A local model needs llama.cpp's llama-server, which was not found. Start the "
                                      "workbench with ./dev run, which installs it, or put llama-server on PATH."));
    }
    if (!QDir().mkpath(homeFolder())) {
        co_return halting(QObject::tr("Cannot make the data folder %1. Set PALWB_HOME to another.").arg(homeFolder()));
    }
    const QJsonObject wish{{"do", "use"}, {"program", program}, {"file", file}, {"stamp", stampOf(file)}};
    // A keeper may be ending just as we come, or be killed while we wait. Of two that start together, one gives way.
    constexpr int mostStarts = 3;
    QDeadlineTimer timeToStart(0);
    for (int starts = 0; !stop.stop_requested();) {
        m_socket = tellKeeper(wish);
        if (!m_socket && timeToStart.hasExpired()) {
            const Result<> started = ++starts <= mostStarts
                                         ? startKeeper()
                                         : failure(QObject::tr("pal-engine, which runs local models, keeps ending."));
            if (!started) {
                co_return halting(started.error().message);
            }
            timeToStart.setRemainingTime(3s);
        }
        while (m_socket && (isConnected(*m_socket) || m_socket->canReadLine()) && !stop.stop_requested()) {
            timeToStart.setRemainingTime(0);
            const std::optional<QJsonObject> heard = co_await nextMessage(*m_socket, 1h, stop);
            const QJsonObject message = heard.value_or(QJsonObject());
            const QString state = message["state"].toString();
            if (state == "ready") {
                co_return Lent(serverIn(message));
            }
            if (state == "failed" || state == "stopped") {
                co_return halting(message["cause"].toString(stoppedByUser()));
            }
            if (heard) {
                listener.onStatus(state == "loading" ? QObject::tr("Loading %1…").arg(name)
                                                     : QObject::tr("Waiting for the local engine, which is busy…"));
            }
        }
        co_await pauseFor(5ms, stop);
    }
    co_return Lent(tl::unexpect, modelCancelled().error());
}

void EngineLoan::watch(std::function<void()> onLoss) {
    QObject::connect(m_socket.get(), &QLocalSocket::readyRead, m_socket.get(), onLoss);
    QObject::connect(m_socket.get(), &QLocalSocket::disconnected, m_socket.get(), onLoss);
    if (m_socket->canReadLine() || !isConnected(*m_socket)) {
        onLoss();
    }
}

std::optional<ModelError> EngineLoan::loss() {
    const std::optional<QJsonObject> message = takeMessage(*m_socket);
    if (message && message->value("state") == "stopped") {
        return halting(stoppedByUser()).error();
    }
    if (!message && isConnected(*m_socket)) {
        return std::nullopt;
    }
    const QString unexplained = QObject::tr("The local engine ended while it was answering. Try again.");
    return modelFailure(message.value_or(QJsonObject()).value("cause").toString(unexplained)).error();
}

} // namespace pal
