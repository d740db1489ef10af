#include "core/model/engine/engine_keeper.h"

#include "core/base/paths.h"
#include "core/model/engine/engine_socket.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLocalSocket>

#include <algorithm>

namespace pal {

using namespace std::chrono_literals;

EngineKeeper::EngineKeeper(std::chrono::milliseconds idleLimit) : m_idleLimit(idleLimit) {
    m_listener.setSocketOptions(QLocalServer::AbstractNamespaceOption);
    QObject::connect(&m_listener, &QLocalServer::newConnection, &m_listener, [this] {
        while (QLocalSocket* socket = m_listener.nextPendingConnection()) {
            admit(socket);
        }
    });
    QObject::connect(&m_idleCheck, &QTimer::timeout, &m_listener, [this] { quitIfIdle(); });
    m_idleCheck.start(500ms);
    m_idle.start();
}

bool EngineKeeper::listen() {
    return m_listener.listen(engineSocketName());
}

void EngineKeeper::admit(QLocalSocket* socket) {
    constexpr qint64 longestMessage = 64 << 10;
    if (!isOwnUser(*socket)) {
        delete socket;
        return;
    }
    socket->setReadBufferSize(longestMessage);
    QObject::connect(socket, &QLocalSocket::readyRead, socket, [this, socket] {
        if (const auto message = takeMessage(*socket)) {
            QObject::disconnect(socket, &QLocalSocket::readyRead, socket, nullptr);
            hear(socket, *message);
        }
    });
    QObject::connect(
        socket, &QLocalSocket::disconnected, socket, [this, socket] { forget(socket); }, Qt::QueuedConnection);
}

void EngineKeeper::hear(QLocalSocket* socket, QJsonObject message) {
    const QString wish = message.take("do").toString();
    if (wish == "use" || wish == "stay") {
        m_users << socket;
    }
    if (wish == "use") {
        m_wasUsed = true;
        m_queue.append({socket, message});
        m_queue.last().waiting.start();
        advance();
    } else if (wish == "describe") {
        sendMessage(*socket, description());
    } else if (wish == "stop") {
        for (QLocalSocket* user : std::as_const(m_users)) {
            sendMessage(*user, {{"state", "stopped"}});
            user->flush();
        }
        quit();
    }
}

void EngineKeeper::forget(QLocalSocket* socket) {
    if (m_users.removeOne(socket)) {
        m_idle.start();
    }
    m_queue.removeIf([socket](const Borrower& borrower) { return borrower.socket == socket; });
    m_holder = m_holder == socket ? nullptr : m_holder;
    socket->deleteLater();
    advance();
}

void EngineKeeper::advance() {
    if (m_engine && !m_engine->isAlive()) {
        buryEngine();
    }
    if (m_holder == nullptr && !m_queue.isEmpty()) {
        const qsizetype next = nextBorrower();
        if (!m_engine || m_queue[next].model != m_model) {
            m_engine.reset();
            m_model = m_queue[next].model;
            m_serving.invalidate();
            m_engine = std::make_unique<EngineProcess>(m_model.value("program").toString(),
                                                       m_model.value("file").toString(), [this] { advance(); });
        } else if (m_engine->hasLoaded()) {
            m_holder = m_queue.takeAt(next).socket;
            sendMessage(*m_holder, description());
            if (!m_serving.isValid()) {
                m_serving.start();
            }
        }
    }
    for (Borrower& borrower : m_queue) {
        const QString state = m_engine && !m_engine->hasLoaded() && borrower.model == m_model ? "loading" : "waiting";
        if (std::exchange(borrower.toldState, state) != state) {
            sendMessage(*borrower.socket, {{"state", state}});
        }
    }
}

void EngineKeeper::buryEngine() {
    const std::unique_ptr<EngineProcess> engine = std::move(m_engine);
    if (QLocalSocket* holder = std::exchange(m_holder, nullptr)) {
        sendMessage(*holder, {{"state", "ended"}, {"cause", engine->causeOfEnd()}});
    }
    // Those who wait for a model that did load once get a fresh engine.
    m_queue.removeIf([&](const Borrower& borrower) {
        const bool isHopeless = !engine->hasLoaded() && borrower.model == m_model;
        if (isHopeless) {
            sendMessage(*borrower.socket, {{"state", "failed"}, {"cause", engine->causeOfEnd()}});
        }
        return isHopeless;
    });
}

/// Loading takes long, so those who want the present model may go ahead of the first in line for a while.
qsizetype EngineKeeper::nextBorrower() const {
    constexpr qint64 turnMs = 20'000;
    const bool turnIsOver =
        m_serving.isValid() && m_serving.hasExpired(turnMs) && m_queue.first().waiting.hasExpired(turnMs);
    const auto sameModel = std::ranges::find(m_queue, m_model, &Borrower::model);
    return !m_engine || turnIsOver || sameModel == m_queue.end() ? 0 : sameModel - m_queue.begin();
}

QJsonObject EngineKeeper::description() const {
    QJsonObject facts{{"state", "empty"}, {"keeper", QCoreApplication::applicationPid()}};
    if (m_engine) {
        facts["state"] = m_engine->hasLoaded() ? "ready" : "loading";
        facts["file"] = m_model["file"];
        facts["engine"] = m_engine->processId();
        facts["port"] = m_engine->port();
        facts["key"] = m_engine->key();
    }
    return facts;
}

void EngineKeeper::quitIfIdle() {
    // The client that started us needs a moment to connect.
    const std::chrono::milliseconds limit = !m_wasUsed ? 10s : m_engine ? m_idleLimit : 0s;
    if (m_users.isEmpty() && (m_idle.hasExpired(limit.count()) || !QFileInfo::exists(homeFolder()))) {
        quit();
    }
}

void EngineKeeper::quit() {
    m_queue.clear();
    m_engine.reset();
    m_listener.close();
    QCoreApplication::quit();
}

} // namespace pal
