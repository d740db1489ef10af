#include "core/model/retrying.h"

#include "core/model/http_call.h"
#include "core/model/model_errors.h"

#include <QDateTime>
#include <QHash>
#include <QRandomGenerator>

#include <cmath>

namespace pal {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr milliseconds longestWait = 2min;

struct Pause {
    Clock::time_point end;
    QString cause;
};

Pause& pauseAt(const QString& origin) {
    thread_local QHash<QString, Pause> pauses;
    return pauses[origin];
}

/// Waits out a request's own pause and its server's, which may grow meanwhile.
QCoro::Task<> sitOut(Pause own, QString origin, ReplyListener listener, std::stop_token stop) {
    for (Clock::time_point announced; !stop.stop_requested();) {
        const Pause pause =
            std::max(own, pauseAt(origin), [](const Pause& a, const Pause& b) { return a.end < b.end; });
        const auto left = std::chrono::ceil<milliseconds>(pause.end - Clock::now());
        const bool isNews = std::exchange(announced, pause.end) != pause.end;
        if (isNews && (left > 0ms || !own.cause.isEmpty())) {
            const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, 0ms)).count();
            listener.onStatus(QObject::tr("%1 Trying again in %2 s.").arg(pause.cause, QString::number(seconds)));
        }
        if (left <= 0ms) {
            break;
        }
        co_await pauseFor(left, stop);
    }
}

/// Doubles with each try. The jitter keeps requests that failed together from returning together.
milliseconds backOff(milliseconds firstWait, int tries) {
    constexpr int mostDoublings = 5;
    const double jitter = 1 - QRandomGenerator::global()->bounded(0.25);
    return std::chrono::round<milliseconds>(firstWait * std::exp2(std::min(tries - 1, mostDoublings)) * jitter);
}

std::optional<milliseconds> timeIn(const QByteArray& number, milliseconds unit) {
    bool isNumber = false;
    const double count = number.toDouble(&isNumber);
    if (!isNumber || std::isnan(count)) {
        return std::nullopt;
    }
    return std::chrono::round<milliseconds>(unit * std::clamp(count, 0.0, 1e9));
}

} // namespace

Retrier::Retrier(QString origin, milliseconds firstWait) : m_origin(std::move(origin)), m_firstWait(firstWait) {}

QCoro::Task<ModelResult> Retrier::run(std::function<QCoro::Task<TryResult>()> tryOnce, ReplyListener listener,
                                      std::stop_token stop) {
    constexpr int mostTries = 100;
    ++m_requests;
    qint64 repliesSeen = m_replies;
    Pause own;
    for (int tries = 1, strikes = 1;; ++tries, ++strikes) {
        co_await sitOut(own, m_origin, listener, stop);
        if (stop.stop_requested()) {
            break;
        }
        const TryResult result = co_await tryOnce();
        if (stop.stop_requested()) {
            break;
        }
        if (result) {
            ++m_replies;
            co_return ModelResult(*result);
        }
        const Setback& setback = result.error();
        // While others get through, a request that is turned away has only been unlucky.
        if (std::exchange(repliesSeen, m_replies) != m_replies && setback.isRateLimit) {
            strikes = 1;
        }
        if (strikes >= triesFor(setback) || tries >= mostTries) {
            const bool halts = setback.halts && !(setback.isForeign && m_replies > 0);
            co_return modelFailure(setback.message(), halts ? ModelError::Kind::Halting : ModelError::Kind::Failed);
        }
        const milliseconds wait = setback.askedWait.value_or(backOff(m_firstWait, strikes));
        if (wait > longestWait) {
            const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait).count();
            co_return modelFailure(QObject::tr("%1 It asks for a wait of %2 minutes. Try again then.")
                                       .arg(setback.cause, QString::number(minutes)),
                                   ModelError::Kind::Halting);
        }
        own = {Clock::now() + wait, setback.cause};
        if (Pause& shared = pauseAt(m_origin); (setback.isRateLimit || setback.askedWait) && own.end > shared.end) {
            shared = own;
        }
    }
    co_return modelCancelled();
}

int Retrier::triesFor(const Setback& setback) const {
    // Enough to outlast a limit by the minute. Someone who waits for a first answer is better told at once.
    constexpr int triesInABatch = 10;
    if (setback.isForeign && m_replies > 0) {
        return std::max(setback.worthTries, triesWhenBusy);
    }
    return setback.isRateLimit && m_requests > 1 ? triesInABatch : setback.worthTries;
}

std::optional<milliseconds> askedWait(const HttpCall& call) {
    if (const auto wait = timeIn(call.header("retry-after-ms"), 1ms)) {
        return wait;
    }
    QByteArray after = call.header("Retry-After");
    if (const auto wait = timeIn(after, 1s)) {
        return wait;
    }
    // Qt reads only numeric zones.
    const QDateTime date = QDateTime::fromString(QString::fromLatin1(after.replace("GMT", "+0000")), Qt::RFC2822Date);
    if (!date.isValid()) {
        return std::nullopt;
    }
    return std::max(0ms, milliseconds(QDateTime::currentDateTimeUtc().msecsTo(date)));
}

} // namespace pal
