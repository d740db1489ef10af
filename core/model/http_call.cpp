#include "core/model/http_call.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QNetworkProxyFactory>

namespace pal {
namespace {

using namespace std::chrono_literals;

/// Plain HTTP is for servers nearby. A distant one needs time for its name and for TLS, on a slow line too.
std::chrono::milliseconds connectLimit(const QUrl& url) {
    return url.scheme() == "https" ? 10s : 2s;
}

QString proxyNote(const QNetworkReply& reply) {
    if (isOnThisComputer(reply.url()) || reply.manager()->proxy().type() == QNetworkProxy::NoProxy) {
        return {};
    }
    const QString proxy = QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(reply.url())).value(0).hostName();
    return proxy.isEmpty() ? QString() : QObject::tr(" through the proxy %1").arg(proxy);
}

} // namespace

HttpCall::HttpCall(const QByteArray& method, QNetworkRequest request, const QByteArray& body,
                   const std::stop_token& stop, Connections* shared)
    : m_connectLimit(connectLimit(request.url())), m_stop(stop), m_waiter(stop) {
    // Qt's own following would resend our keys to any host.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setRawHeader("Accept-Encoding", "identity");
    request.setHeader(QNetworkRequest::UserAgentHeader, "pal-workbench/" + QCoreApplication::applicationVersion());
    m_reply = (shared != nullptr ? *shared : m_own).send(method, request, body);
    m_reply->setReadBufferSize(4 << 20);

    QObject::connect(m_reply, &QNetworkReply::requestSent, m_reply, [this] { m_connected = true; });
    m_waiter.wakeOn(m_reply, &QNetworkReply::requestSent);
    m_waiter.wakeOn(m_reply, &QNetworkReply::metaDataChanged);
    m_waiter.wakeOn(m_reply, &QNetworkReply::readyRead);
    m_waiter.wakeOn(m_reply, &QNetworkReply::finished);
}

HttpCall::~HttpCall() {
    if (!m_keepsConnection || m_reply->isFinished()) {
        delete m_reply;
        return;
    }
    QObject::disconnect(m_reply, &QNetworkReply::requestSent, m_reply, nullptr);
    QObject::connect(m_reply, &QNetworkReply::finished, m_reply, &QObject::deleteLater);
    QTimer::singleShot(1s, m_reply, &QObject::deleteLater);
}

QCoro::Task<QByteArray> HttpCall::read(std::chrono::milliseconds silenceLimit) {
    if (m_reply->bytesAvailable() == 0 || m_stop.stop_requested()) {
        co_await waitForNews(silenceLimit);
    }
    co_return m_reply->readAll();
}

QCoro::Task<QByteArray> HttpCall::readAll(qsizetype enoughBytes, std::chrono::milliseconds timeLimit) {
    const QDeadlineTimer deadline(timeLimit);
    QByteArray body;
    do {
        const std::chrono::milliseconds left(deadline.remainingTime());
        const QByteArray piece = co_await read(left);
        body += piece;
    } while (isRunning() && body.size() < enoughBytes && !deadline.hasExpired());
    co_return body;
}

QCoro::Task<> HttpCall::readHeaders(std::chrono::milliseconds silenceLimit) {
    while (isRunning() && status() == 0) {
        co_await waitForNews(silenceLimit);
    }
}

QCoro::Task<> HttpCall::waitForNews(std::chrono::milliseconds silenceLimit) {
    if (!isRunning()) {
        co_return;
    }
    m_connected = m_connected || status() != 0;
    const std::chrono::milliseconds limit = m_connected ? silenceLimit : m_connectLimit;
    const bool hasNews = co_await m_waiter.wait(limit);
    m_connected = m_connected || status() != 0;

    if (m_stop.stop_requested()) {
        m_state = State::Stopped;
    } else if (!hasNews) {
        m_state = m_connected ? State::Silent : State::Unreachable;
    } else if (m_reply->isFinished()) {
        // Qt counts an error status among its errors, but that is a complete reply.
        const bool isComplete = m_reply->error() == QNetworkReply::NoError || status() >= 400;
        m_state = isComplete ? State::Complete : m_connected ? State::Broken : State::Unreachable;
    }
}

int HttpCall::status() const {
    return m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

QUrl HttpCall::redirectTarget() const {
    const QByteArray location = header("Location");
    return status() / 100 == 3 && !location.isEmpty() ? m_reply->url().resolved(QUrl::fromEncoded(location)) : QUrl();
}

QString HttpCall::problem() const {
    const QString server = originOf(m_reply->url());
    switch (m_state) {
    case State::Unreachable:
        return QObject::tr("Cannot reach %1%2: %3.")
            .arg(server, proxyNote(*m_reply), timedOut() ? QObject::tr("it does not answer") : m_reply->errorString());
    case State::Silent:
        return QObject::tr("%1 has stopped sending.").arg(server);
    default:
        return QObject::tr("The reply from %1 broke off.").arg(server);
    }
}

} // namespace pal
