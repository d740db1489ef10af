#include "core/model/base_url.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace pal {
namespace {

QUrl withScheme(const QString& typed, const Provider& provider) {
    if (typed.contains("://")) {
        return {typed, QUrl::StrictMode};
    }
    QUrl url("http://" + typed, QUrl::StrictMode);
    if (provider.api == Provider::Api::Ollama) { // As Ollama itself reads OLLAMA_HOST.
        url.setPort(url.port(QUrl(provider.address).port()));
        return url;
    }
    // Only a server that is plainly nearby is spoken to without TLS, as a key may go to it.
    const QHostAddress address(url.host());
    const bool isPrivate = address.isInSubnet(QHostAddress("10.0.0.0"), 8) ||
                           address.isInSubnet(QHostAddress("172.16.0.0"), 12) ||
                           address.isInSubnet(QHostAddress("192.168.0.0"), 16);
    return isOnThisComputer(url) || isPrivate ? url : QUrl("https://" + typed, QUrl::StrictMode);
}

QString rootPath(QString path, const Provider& provider) {
    static const QRegularExpression route("(/chat/completions|/completions|/messages)?/*$");
    static const QRegularExpression ollamaRoot("(/v1|/api|/api/chat|/api/generate)$");
    path.truncate(path.indexOf(route));
    switch (provider.api) {
    case Provider::Api::Ollama:
        return path.remove(ollamaRoot) + provider.path;
    case Provider::Api::Anthropic: // Anthropic's own clients take a base URL that stops short of /v1.
        return path.endsWith(provider.path) ? path : path + provider.path;
    default:
        return provider.path.startsWith(path + '/') ? provider.path : path;
    }
}

} // namespace

Result<QUrl> apiRootFor(const QString& baseUrl, const Provider& provider) {
    QUrl url = withScheme(baseUrl.trimmed(), provider);
    // Neither message repeats the address, which may hold a secret.
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        return failure(QObject::tr("The base URL is not a web address. Write it like http://localhost:8080/v1."));
    }
    if (!url.userInfo().isEmpty()) {
        return failure(QObject::tr("Take the name and password out of the base URL, and give the server's key in the "
                                   "keychain or the environment."));
    }
    url.setPath(rootPath(url.path(), provider));
    return url.adjusted(QUrl::RemoveFragment);
}

QString originOf(const QUrl& url) {
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

QString withoutSecrets(QUrl url) {
    static const QRegularExpression secret("((?:key|token|secret|sig|code)[^=&]*=)[^&]*",
                                           QRegularExpression::CaseInsensitiveOption);
    if (url.hasQuery()) {
        url.setQuery(url.query().replace(secret, "\\1KEY"));
    }
    return url.toString(QUrl::FullyEncoded);
}

bool isOnThisComputer(const QUrl& url) {
    const QHostAddress address(url.host());
    return url.host() == "localhost" || address.isLoopback() || address == QHostAddress::AnyIPv4;
}

} // namespace pal
