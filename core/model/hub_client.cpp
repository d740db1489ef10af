#include "core/model/hub_client.h"

#include <QRegularExpression>

namespace pal {
namespace {

using Opened = Result<std::shared_ptr<HttpCall>>;

constexpr int maxRedirects = 10;

QUrl hubUrl(const QString& repository, const QString& file) {
    const QString mirror = qEnvironmentVariable("HF_ENDPOINT").trimmed();
    QString hub = mirror.isEmpty() ? "https://huggingface.co" : mirror;
    hub.chop(hub.endsWith('/') ? 1 : 0);
    return QString("%1/%2/resolve/main/%3").arg(hub, repository, file);
}

QString otherWay() {
    return QObject::tr("Or get a GGUF model another way and choose it with local:FILE.gguf.");
}

} // namespace

HubClient::HubClient(const QString& repository, const QString& file, std::chrono::milliseconds silenceLimit,
                     std::stop_token stop)
    : m_url(hubUrl(repository, file)), m_silenceLimit(silenceLimit), m_stop(std::move(stop)) {}

QCoro::Task<Result<HubFileFacts>> HubClient::describe() {
    const QByteArray method = "HEAD";
    const Opened opened = co_await open(method, 0);
    co_return opened.and_then([this](const std::shared_ptr<HttpCall>& call) -> Result<HubFileFacts> {
        static const QRegularExpression sha256("\\b[0-9a-f]{64}\\b");
        const auto linkedOr = [&](const QByteArray& linked, const QByteArray& plain) {
            return call->header(call->header(linked).isEmpty() ? plain : linked);
        };
        const HubFileFacts facts{
            linkedOr("x-linked-size", "Content-Length").toLongLong(),
            sha256.match(QString::fromLatin1(linkedOr("x-linked-etag", "ETag")).toLower()).captured().toLatin1()};
        if (facts.bytes <= 0 || facts.sha256.isEmpty()) {
            return failure(QObject::tr("%1 gives no size and checksum for %2, so a download could not be checked. "
                                       "Check HF_ENDPOINT, and whether this network wants you to sign in. %3")
                               .arg(originOf(m_url), m_url.fileName(), otherWay()));
        }
        return facts;
    });
}

QCoro::Task<Opened> HubClient::fetchFrom(qint64 offset) {
    return open("GET", offset);
}

QCoro::Task<Opened> HubClient::open(QByteArray method, qint64 offset) {
    QUrl url = m_url;
    for (int redirects = 0; redirects <= maxRedirects; ++redirects) {
        const auto call = std::make_shared<HttpCall>(method, requestFor(url, offset), QByteArray(), m_stop);
        co_await call->readHeaders(m_silenceLimit);
        if (call->status() == 0) {
            co_return Opened(
                failure(QObject::tr("%1 Check your connection and try again. %2").arg(call->problem(), otherWay())));
        }
        if (call->status() >= 400) {
            co_return Opened(failure(refusal(call->status())));
        }
        // The checksum stands on the hub's own redirect. The store behind it has tags of another kind.
        const bool hasFacts = method == "HEAD" && !call->header("x-linked-etag").isEmpty();
        const QUrl next = call->redirectTarget();
        if (hasFacts || next.isEmpty()) {
            co_return Opened(call);
        }
        if (next.scheme() != "https" && next.scheme() != url.scheme()) {
            break;
        }
        url = next;
    }
    co_return Opened(failure(QObject::tr("%1 redirects in circles or to an unsafe address. Check HF_ENDPOINT. %2")
                                 .arg(originOf(m_url), otherWay())));
}

QNetworkRequest HubClient::requestFor(const QUrl& url, qint64 offset) const {
    QNetworkRequest request(url);
    const QByteArray token = qgetenv("HF_TOKEN").simplified();
    if (!token.isEmpty() && originOf(url) == originOf(m_url)) {
        request.setRawHeader("Authorization", "Bearer " + token);
    }
    if (offset > 0) {
        request.setRawHeader("Range", "bytes=" + QByteArray::number(offset) + '-');
    }
    return request;
}

QString HubClient::refusal(int status) const {
    const QString advice = status == 401 || status == 403
                               ? QObject::tr("Check that this network allows the download, and HF_TOKEN if it is set.")
                           : status == 404 ? QObject::tr("The file may have moved. Check HF_ENDPOINT if it is set.")
                                           : QObject::tr("Try again in a while.");
    return QObject::tr("%1 answered with error %2 for %3. %4 %5")
        .arg(originOf(m_url), QString::number(status), m_url.fileName(), advice, otherWay());
}

} // namespace pal
