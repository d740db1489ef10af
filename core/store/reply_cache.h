#pragma once

#include "core/model/model.h"

#include <memory>

namespace pal {

enum class CacheUse : std::uint8_t {
    Reuse,
    AskAgain, ///< The new reply takes the place of the old.
};

/// Past this the oldest replies are dropped.
constexpr qint64 maxReplyCacheBytes = 1LL << 30;

/// The same model, with its whole replies kept in replies.db by its identity, the request and the sample's number.
/// A cache that cannot be used fails no request. The file is opened at the first request, on another thread.
std::shared_ptr<Model> withReplyCache(std::shared_ptr<Model> model, CacheUse use);

/// Reuses only replies that came since that time, in ms after the epoch: for work that asks again, and can be resumed.
std::shared_ptr<Model> withRepliesSince(std::shared_ptr<Model> model, qint64 since,
                                        qint64 maxBytes = maxReplyCacheBytes);

/// With a cache of its own under that name: for work that asks again only where a reply was wrong. Its replies would
/// otherwise replace only the wrong ones, and flatter every later run.
std::shared_ptr<Model> withRepliesApart(std::shared_ptr<Model> model, const QString& name);

} // namespace pal
