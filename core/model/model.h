#pragma once

#include "core/base/message.h"

#include <QCoroTask>
#include <QList>
#include <QStringList>
#include <tl/expected.hpp>

#include <functional>
#include <optional>
#include <stop_token>

namespace pal {

struct Sampling {
    double temperature = 0;
    int maxTokens = 1024;
    QStringList stops;
};

struct Request {
    QList<Message> messages;
    Sampling sampling;
    QString question; ///< What a recording is looked up by; never sent.
    int turn = 0;     ///< How many replies to this question came before; never sent.
};

struct Usage {
    int promptTokens = 0;
    int replyTokens = 0;
};

struct Reply {
    QString text;           ///< As written, reasoning in tags included, up to the first stop.
    bool truncated = false; ///< It was cut at the token limit.
    std::optional<Usage> usage;
};

struct ModelError {
    enum class Kind {
        Failed,
        Cancelled,
        OutOfReplies, ///< A recording has no further reply to this question.
    };
    Kind kind = Kind::Failed;
    QString message; ///< The cause and what to do about it. It never holds a key.
};

using ModelResult = tl::expected<Reply, ModelError>;

/// Hears how a request is going.
struct ReplyListener {
    /// The reply so far. It starts again from nothing when a broken stream is retried.
    std::function<void(const QString&)> onText = [](const QString&) {};
    /// What is being waited for, such as a model that is loading.
    std::function<void(const QString&)> onStatus = [](const QString&) {};
};

/// Something that answers requests. It lives on one thread with an event loop, and stops are requested on that thread.
/// The caller keeps it alive until every task that it returned has finished.
class Model {
public:
    virtual ~Model() = default;

    /// Who writes the replies, as shown to the user.
    [[nodiscard]] virtual QString name() const = 0;
    virtual QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) = 0;
};

} // namespace pal
