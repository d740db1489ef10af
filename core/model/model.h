#pragma once

#include "core/base/message.h"

#include <QCoroTask>
#include <QList>
#include <QStringList>
#include <tl/expected.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

namespace pal {

struct ReplyShape;

struct Sampling {
    double temperature = 0;
    int maxTokens = 1024;
    QStringList stops;
    bool raw = false;             ///< The messages' text is continued as it is, with no chat format: for base models.
    bool endsWithProgram = false; ///< The reply ends where the model begins to invent its program's output.
    std::shared_ptr<const ReplyShape> shape; ///< A schema or function that the server holds the reply to.
};

struct Request {
    QList<Message> messages;
    Sampling sampling;
    QString question; ///< What a recording is looked up by; never sent.
    int turn = 0;     ///< How many replies to this question came before, over all samples; never sent.
    int sample = 0;   ///< Which of several independent solutions it belongs to.
};

struct Usage {
    int promptTokens = 0;
    int replyTokens = 0;
    std::optional<double> dollars; ///< Known only for a model that has a price.
};

struct Reply {
    QString text;           ///< As written, reasoning in tags included, up to the first stop.
    bool truncated = false; ///< It was cut at the token limit.
    std::optional<Usage> usage;
    bool cached = false; ///< It came from the reply cache, so its usage was paid for earlier.
    QStringList notes;   ///< How what was really sent differed from the request, such as a refused temperature.
    QString failure;     ///< Only in a recording: why no reply came in this place.
};

/// How much of a model's context a request's prompt takes.
struct PromptSize {
    int tokens = 0;
    bool exact = false; ///< The server counted them.
    std::optional<int> context;
};

struct ModelError {
    enum class Kind {
        Failed,
        Halting, ///< Every further request would fail too: exhausted credit, a refused key, an unknown model.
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

    /// Differs for models that could reply differently. Empty if its replies are not to be cached.
    [[nodiscard]] virtual QString identity() const { return {}; }
    /// A shell command that sends the request, naming a variable in place of the key. Empty if nothing is sent.
    [[nodiscard]] virtual QString asCurl(const Request& /*request*/) const { return {}; }
    /// Exact where the server can count, and otherwise estimated. It costs nothing, and starts no engine.
    virtual QCoro::Task<PromptSize> measure(Request request, std::stop_token stop);
    /// Has a model on this computer read the prompt ahead of need, so that only what differs from it is read later.
    virtual QCoro::Task<> warm(Request request, std::stop_token stop);
};

/// For when no server can count.
PromptSize estimateSize(const Request& request);

} // namespace pal
