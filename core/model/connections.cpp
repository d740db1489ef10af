#include "core/model/connections.h"

#include <QNetworkProxy>

#include <algorithm>

namespace pal {

QNetworkReply* Connections::send(const QByteArray& method, const QNetworkRequest& request, const QByteArray& body) {
    // One manager would queue what is past six requests to a host, unseen. Its only children are its replies.
    constexpr qsizetype repliesPerManager = 6;
    auto found = std::ranges::find_if(
        m_managers, [](const auto& manager) { return manager->children().size() < repliesPerManager; });
    if (found == m_managers.end()) {
        found = m_managers.insert(found, std::make_unique<QNetworkAccessManager>());
    }
    QNetworkAccessManager& manager = **found;
    manager.setProxy(m_bypassesProxy ? QNetworkProxy::NoProxy : QNetworkProxy::DefaultProxy);
    // Only head() tells Qt that no body will follow.
    return method == "HEAD" ? manager.head(request) : manager.sendCustomRequest(request, method, body);
}

} // namespace pal
