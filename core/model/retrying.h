#pragma once

#include "core/model/model.h"

#include <chrono>

namespace pal {

class HttpCall;

constexpr int triesWhenBusy = 4;
constexpr int triesWhenAbsent = 2;

/// Why one try at a request brought no reply.
struct Setback {
    QString cause;  ///< A sentence.
    QString advice; ///< For when we give up.
    int worthTries = 1;
    bool halts = false;       ///< Other requests would fare no better.
    bool isRateLimit = false; ///< The server wants fewer requests, and has nothing against this one.
    std::optional<std::chrono::milliseconds> askedWait;
    /// Something else answered in the server's place. Once the server has replied, that is a proxy's passing fault.
    bool isForeign = false;

    [[nodiscard]] QString message() const { return (cause + ' ' + advice).trimmed(); }
};

using TryResult = tl::expected<Reply, Setback>;

/// Tries the requests to one server until each has a reply or a setback that is not worth another try. While the server
/// asks for a pause, no request goes to it from this thread, through this object or another.
class Retrier {
public:
    Retrier(QString origin, std::chrono::milliseconds firstWait);

    /// Tells the listener of each wait.
    QCoro::Task<ModelResult> run(std::function<QCoro::Task<TryResult>()> tryOnce, ReplyListener listener,
                                 std::stop_token stop);

private:
    [[nodiscard]] int triesFor(const Setback& setback) const;

    QString m_origin;
    std::chrono::milliseconds m_firstWait;
    qint64 m_requests = 0;
    qint64 m_replies = 0;
};

/// How long the server asks us to wait before the next try.
std::optional<std::chrono::milliseconds> askedWait(const HttpCall& call);

} // namespace pal
