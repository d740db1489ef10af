#include "core/model/retrying.h"

#include "core/model/http_call.h"
#include "core/model/model_errors.h"

#include <QDateTime>
#include <QRandomGenerator>

#include <cmath>

namespace pal {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds longestWait = 2min;

/// Doubles with each try. The jitter keeps requests that failed together from returning together.
milliseconds backOff(milliseconds firstWait, int tries) {
    const double jitter = 1 - QRandomGenerator::global()->bounded(0.25);
    return std::chrono::round<milliseconds>(firstWait * std::exp2(tries - 1) * jitter);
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

QCoro::Task<ModelResult> withRetries(std::function<QCoro::Task<TryResult>()> tryOnce, milliseconds firstWait,
                                     ReplyListener listener, std::stop_token stop) {
    for (int tries = 1; !stop.stop_requested(); ++tries) {
        const TryResult result = co_await tryOnce();
        if (stop.stop_requested()) {
            break;
        }
        if (result) {
            co_return ModelResult(*result);
        }
        const Setback& setback = result.error();
        if (tries >= setback.worthTries) {
            co_return modelFailure(setback.cause + ' ' + setback.advice);
        }
        const milliseconds wait = setback.askedWait.value_or(backOff(firstWait, tries));
        if (wait > longestWait) {
            const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait).count();
            co_return modelFailure(QObject::tr("%1 It asks for a wait of %2 minutes. Try again then.")
                                       .arg(setback.cause, QString::number(minutes)));
        }
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
        listener.onStatus(QObject::tr("%1 Trying again in %2 s.").arg(setback.cause, QString::number(seconds)));
        co_await pauseFor(wait, stop);
    }
    co_return modelCancelled();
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
