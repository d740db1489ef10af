#include "core/model/base_url.h"

#include <QHostAddress>

namespace pal {
namespace {

QUrl withScheme(const QString& typed) {
    if (typed.contains("://")) {
        return {typed, QUrl::StrictMode};
    }
    // Only a server that is plainly nearby is spoken to without TLS, as a key may go to it.
    QUrl url("http://" + typed, QUrl::StrictMode);
    const QHostAddress address(url.host());
    const bool isPrivate = address.isInSubnet(QHostAddress("10.0.0.0"), 8) ||
                           address.isInSubnet(QHostAddress("172.16.0.0"), 12) ||
                           address.isInSubnet(QHostAddress("192.168.0.0"), 16);
    if (url.host() != "localhost" && !address.isLoopback() && address != QHostAddress::AnyIPv4 && !isPrivate) {
        return {"https://" + typed, QUrl::StrictMode};
    }
    return url;
}

} // namespace

Result<QUrl> chatUrlFor(const QString& baseUrl) {
    QUrl url = withScheme(baseUrl.trimmed());
    // Neither message repeats the address, which may hold a secret.
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        return failure(QObject::tr("The base URL is not a web address. Write it like http://localhost:8080/v1."));
    }
    if (!url.userInfo().isEmpty()) {
        return failure(QObject::tr("Take the name and password out of the base URL, and put the server's key in "
                                   "OPENAI_API_KEY."));
    }
    const QString route = "/chat/completions";
    url = url.adjusted(QUrl::StripTrailingSlash | QUrl::RemoveFragment);
    const QString path = url.path().size() > 1 ? url.path() : "/v1";
    url.setPath(path.endsWith(route) ? path : path + route);
    return url;
}

} // namespace pal
