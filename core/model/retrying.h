#pragma once

#include "core/model/model.h"

#include <chrono>

namespace pal {

class HttpCall;

/// Why one try at a request brought no reply.
struct Setback {
    QString cause;  ///< A sentence.
    QString advice; ///< For when we give up.
    int worthTries = 1;
    std::optional<std::chrono::milliseconds> askedWait;
};

using TryResult = tl::expected<Reply, Setback>;

/// Tries until there is a reply or a setback is not worth another try, and tells the listener of each wait.
QCoro::Task<ModelResult> withRetries(std::function<QCoro::Task<TryResult>()> tryOnce,
                                     std::chrono::milliseconds firstWait, ReplyListener listener, std::stop_token stop);

/// How long the server asks us to wait before the next try.
std::optional<std::chrono::milliseconds> askedWait(const HttpCall& call);

} // namespace pal
