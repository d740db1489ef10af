#pragma once

#include "core/access/access.h"
#include "core/protocol/fetch.h"

#include <QByteArray>

#include <chrono>

namespace pal {

constexpr qsizetype maxFetchedBytes = 16 << 20;
constexpr int maxRedirects = 5;
constexpr std::chrono::seconds fetchTimeLimit(30);

struct Fetched {
    protocol::FetchEnding ending = protocol::FetchEnding::Body;
    QByteArray bytes; ///< The body, or why there is none.
};

enum class FetchSource : std::uint8_t { Network, MemoryOnly };

/// Gets an address for a program, if it and each redirect are on a granted host. Replies are remembered for a while,
/// so that a program that runs again takes the same steps and sends nothing. It waits, so give it a thread.
Fetched fetchFor(const AccessInForce& given, const QByteArray& address, FetchSource source,
                 const std::stop_token& stop);

/// So that the next programs get fresh replies.
void forgetFetched();

} // namespace pal
