#pragma once

#include "core/model/waiter.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace pal {

/// One HTTP request whose reply is read as it comes. It follows no redirect, and hangs up when it is destroyed.
class HttpCall {
public:
    enum class State { Running, Complete, Unreachable, Broken, Silent, Stopped };

    HttpCall(const QByteArray& method, QNetworkRequest request, const QByteArray& body, const std::stop_token& stop);

    /// Waits until something arrives or the call ends, and returns the new part of the body.
    QCoro::Task<QByteArray> read(std::chrono::milliseconds silenceLimit);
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

    // A manager for each call, since one manager queues what is past six requests to a host, unseen.
    QNetworkAccessManager m_network;
    QNetworkReply* m_reply = nullptr;
    std::stop_token m_stop;
    Waiter m_waiter;
    State m_state = State::Running;
    bool m_connected = false;
};

/// The scheme, host and port alone, which hold no secret.
QString originOf(const QUrl& url);

} // namespace pal
