#pragma once

#include <QNetworkAccessManager>

#include <memory>
#include <vector>

namespace pal {

/// Connections that are kept open between requests, as many as are needed at once. It must outlive its replies.
class Connections {
public:
    QNetworkReply* send(const QByteArray& method, const QNetworkRequest& request, const QByteArray& body);
    void setBypassesProxy(bool bypasses) { m_bypassesProxy = bypasses; }

private:
    std::vector<std::unique_ptr<QNetworkAccessManager>> m_managers;
    bool m_bypassesProxy = false;
};

} // namespace pal
