#include "core/access/fetching.h"

#include "core/access/giving.h"
#include "core/model/http_call.h"

#include <QCache>
#include <QDeadlineTimer>

#include <mutex>

namespace pal {
namespace {

using namespace std::chrono_literals;
using enum protocol::FetchEnding;

class Memory {
public:
    /// An Evaluate must see what its program saw, however long ago.
    std::optional<Fetched> recall(const QByteArray& key, FetchSource source) {
        const std::scoped_lock lock(m_mutex);
        const Kept* kept = m_replies.object(key);
        const bool isGood = kept != nullptr && (source == FetchSource::MemoryOnly || !kept->freshUntil.hasExpired());
        return isGood ? std::optional(kept->reply) : std::nullopt;
    }

    void keep(const QByteArray& key, const Fetched& reply) {
        constexpr qsizetype overhead = 256;
        const std::scoped_lock lock(m_mutex);
        m_replies.insert(key, new Kept{reply, QDeadlineTimer(10min)}, overhead + key.size() + reply.bytes.size());
    }

    void clear() {
        const std::scoped_lock lock(m_mutex);
        m_replies.clear();
    }

private:
    struct Kept {
        Fetched reply;
        QDeadlineTimer freshUntil;
    };

    std::mutex m_mutex;
    QCache<QByteArray, Kept> m_replies{4 * maxFetchedBytes};
};

Memory& memory() {
    static Memory one;
    return one;
}

/// Messages are stored and sent to the model, so none names more than the host: a query may hold a variable's value.
std::optional<Fetched> refusalOf(const QUrl& url, const Access& access, bool isRedirect) {
    const QString host = hostAndPort(url);
    QString why;
    if (host.isEmpty() || !url.userInfo().isEmpty()) {
        why = QObject::tr("fetch takes an http or https address, with no user or password.");
    } else if (!access.hosts.contains(host)) {
        why = QObject::tr("%1 is not granted. %2The user can grant it with --allow-host %1, or in Files and Grants.")
                  .arg(host, access.hosts.isEmpty() ? QString()
                                                    : QObject::tr("fetch reaches %1. ").arg(access.hosts.join(", ")));
    } else {
        return std::nullopt;
    }
    return Fetched{Refused, (isRedirect ? QObject::tr("The server sent it elsewhere. %1").arg(why) : why).toUtf8()};
}

struct Got {
    Fetched fetched;
    bool isPassing = false; ///< Asking again may go better.
};

Got failed(const QString& why, bool isPassing) {
    return {{Failed, why.toUtf8()}, isPassing};
}

QCoro::Task<Got> bodyOf(HttpCall& call, QString host, QDeadlineTimer deadline) {
    const QByteArray body =
        co_await call.readAll(maxFetchedBytes + 1, std::chrono::milliseconds(deadline.remainingTime()));
    if (body.size() > maxFetchedBytes) {
        co_return failed(
            QObject::tr("The reply from %1 is over the limit of %2 MB.").arg(host).arg(maxFetchedBytes >> 20), false);
    }
    if (call.state() == HttpCall::State::Unreachable || call.state() == HttpCall::State::Broken) {
        co_return failed(QObject::tr("%1 cannot be reached securely or at all, or its reply broke off.").arg(host),
                         true);
    }
    if (call.state() != HttpCall::State::Complete) {
        co_return failed(QObject::tr("%1 took longer than %2 s.").arg(host).arg(fetchTimeLimit.count()), true);
    }
    if (const int status = call.status(); status / 100 != 2) {
        constexpr int tooManyRequests = 429;
        co_return failed(QObject::tr("%1 replied with HTTP status %2.").arg(host).arg(status),
                         status / 100 == 5 || status == tooManyRequests);
    }
    co_return Got{{Body, body}};
}

QCoro::Task<Got> download(QUrl url, Access access, std::stop_token stop) {
    const QDeadlineTimer deadline(fetchTimeLimit);
    Connections direct;
    direct.setBypassesProxy(true);
    for (int redirects = 0; redirects <= maxRedirects; ++redirects) {
        if (const auto refusal = refusalOf(url, access, redirects > 0)) {
            co_return Got{*refusal};
        }
        HttpCall call("GET", QNetworkRequest(url), {}, stop, &direct);
        co_await call.readHeaders(std::chrono::milliseconds(deadline.remainingTime()));
        if (call.redirectTarget().isEmpty() || stop.stop_requested()) {
            const QString host = hostAndPort(url);
            co_return co_await bodyOf(call, host, deadline);
        }
        url = call.redirectTarget();
    }
    co_return failed(QObject::tr("The server redirects more than %1 times.").arg(maxRedirects), false);
}

} // namespace

Fetched fetchFor(const AccessInForce& given, const QByteArray& address, FetchSource source,
                 const std::stop_token& stop) {
    const QUrl url(QString::fromUtf8(address));
    if (const auto refusal = refusalOf(url, given.access, false)) {
        return *refusal;
    }
    // A reply may have come through a host that is no longer granted.
    const QByteArray key = given.access.hosts.join(' ').toUtf8() + '\n' + address;
    if (const auto known = memory().recall(key, source)) {
        return *known;
    }
    if (source == FetchSource::MemoryOnly) {
        return {Failed, QObject::tr("Evaluate sends nothing, and no reply from that address is remembered.").toUtf8()};
    }
    // A call can be stopped only from its own thread.
    const std::stop_source stopHere;
    QObject here;
    const std::stop_callback relay(
        stop, [&] { QMetaObject::invokeMethod(&here, [stopHere] { stopHere.request_stop(); }, Qt::QueuedConnection); });
    const Got got = QCoro::waitFor(download(url, given.access, stopHere.get_token()));
    if (!got.isPassing) {
        memory().keep(key, got.fetched);
    }
    return got.fetched;
}

void forgetFetched() {
    memory().clear();
}

} // namespace pal
