#pragma once

#include "core/model/base_url.h"
#include "core/model/connections.h"
#include "core/model/waiter.h"

#include <QNetworkReply>

namespace pal {

/// One HTTP request whose reply is read as it comes. It follows no redirect, and hangs up when it is destroyed.
class HttpCall {
public:
    enum class State { Running, Complete, Unreachable, Broken, Silent, Stopped };

    /// Without `shared` connections, it has one of its own.
    HttpCall(const QByteArray& method, QNetworkRequest request, const QByteArray& body, const std::stop_token& stop,
             Connections* shared = nullptr);
    ~HttpCall();
    Q_DISABLE_COPY_MOVE(HttpCall)

    /// For a server that is known to be there, and so is merely busy if it is slow to connect.
    void waitLongerToConnect() { m_connectLimit = std::chrono::seconds(30); }
    /// Takes a call up again that has fallen silent.
    void waitOn() { m_state = State::Running; }
    /// Only the body's closing bytes are to come. They are let in, since hanging up would cost the connection.
    void keepConnection() { m_keepsConnection = true; }

    /// Waits until something arrives or the call ends, and returns the new part of the body.
    QCoro::Task<QByteArray> read(std::chrono::milliseconds silenceLimit);
    /// Reads to the end, or as far as either limit allows.
    QCoro::Task<QByteArray> readAll(qsizetype enoughBytes, std::chrono::milliseconds timeLimit);
    /// Waits for the status and headers, and leaves the body unread.
    QCoro::Task<> readHeaders(std::chrono::milliseconds silenceLimit);

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool isRunning() const { return m_state == State::Running; }
    [[nodiscard]] bool timedOut() const { return !isRunning() && !m_reply->isFinished(); }
    /// 0 until the headers are in.
    [[nodiscard]] int status() const;
    [[nodiscard]] QByteArray header(const QByteArray& name) const { return m_reply->rawHeader(name); }
    /// Empty unless the reply is a redirect.
    [[nodiscard]] QUrl redirectTarget() const;
    /// Why the call did not complete, as a sentence that names the server.
    [[nodiscard]] QString problem() const;

private:
    QCoro::Task<> waitForNews(std::chrono::milliseconds silenceLimit);

    Connections m_own;
    QNetworkReply* m_reply = nullptr;
    std::chrono::milliseconds m_connectLimit;
    std::stop_token m_stop;
    Waiter m_waiter;
    State m_state = State::Running;
    bool m_connected = false;
    bool m_keepsConnection = false;
};

} // namespace pal
