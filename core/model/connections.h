#pragma once

#include <QNetworkAccessManager>

#include <memory>
#include <vector>

namespace pal {

/// Connections that are kept open between requests, as many as are needed at once. It must outlive its replies.
class Connections {
public:
    QNetworkReply* send(const QByteArray& method, QNetworkRequest request, const QByteArray& body);
    void setBypassesProxy(bool bypasses) { m_bypassesProxy = bypasses; }

private:
    QNetworkAccessManager& managerWithFewerThan(qsizetype replies);

    QList<qint64> m_openLanes;
    qint64 m_laneCount = 0;
    bool m_bypassesProxy = false;
    std::vector<std::unique_ptr<QNetworkAccessManager>> m_managers;
};

} // namespace pal
