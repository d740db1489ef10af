#include "core/model/connections.h"

#include <QNetworkProxy>
#include <QNetworkReply>

#include <algorithm>
#include <limits>

namespace pal {
namespace {

QNetworkReply* sendBy(QNetworkAccessManager& manager, const QByteArray& method, const QNetworkRequest& request,
                      const QByteArray& body) {
    // Only head() tells Qt that no body will follow.
    return method == "HEAD" ? manager.head(request) : manager.sendCustomRequest(request, method, body);
}

bool leavesConnectionOpen(const QNetworkReply& reply) {
    return reply.error() != QNetworkReply::OperationCanceledError &&
           reply.error() != QNetworkReply::RemoteHostClosedError &&
           !reply.rawHeader("Connection").toLower().contains("close") &&
           (reply.hasRawHeader("Content-Length") || reply.hasRawHeader("Transfer-Encoding"));
}

} // namespace

QNetworkReply* Connections::send(const QByteArray& method, QNetworkRequest request, const QByteArray& body) {
    if (request.url().scheme() == "https") {
        constexpr qsizetype connectionsPerManager = 6; // Qt would queue any more, unseen.
        return sendBy(managerWithFewerThan(connectionsPerManager), method, request, body);
    }
    // Small servers end a reply by closing the connection. Qt may then send the next request in that place twice, so
    // each gets a lane that is new or known to be open. Qt keeps connections apart by this name, which only TLS reads.
    const qint64 lane = m_openLanes.isEmpty() ? ++m_laneCount : m_openLanes.takeLast();
    request.setPeerVerifyName(QString::number(lane));
    constexpr int keptSeconds = 4; // Many servers close an idle connection after 5.
    request.setAttribute(QNetworkRequest::ConnectionCacheExpiryTimeoutSecondsAttribute, keptSeconds);
    QNetworkReply* reply = sendBy(managerWithFewerThan(std::numeric_limits<qsizetype>::max()), method, request, body);
    QObject::connect(reply, &QNetworkReply::finished, reply, [this, reply, lane] {
        if (leavesConnectionOpen(*reply)) {
            m_openLanes << lane;
        }
    });
    return reply;
}

QNetworkAccessManager& Connections::managerWithFewerThan(qsizetype replies) {
    // A manager's only children are its replies.
    auto found =
        std::ranges::find_if(m_managers, [=](const auto& manager) { return manager->children().size() < replies; });
    if (found == m_managers.end()) {
        found = m_managers.insert(found, std::make_unique<QNetworkAccessManager>());
    }
    (*found)->setProxy(m_bypassesProxy ? QNetworkProxy::NoProxy : QNetworkProxy::DefaultProxy);
    return **found;
}

} // namespace pal
