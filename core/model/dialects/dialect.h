#pragma once

#include "core/model/server.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pal {

class ServerLink;

/// A request in a server's own words.
struct Sending {
    QString route;
    QJsonObject body;
    QStringList notes; ///< How it differs from what was asked for.
};

/// What one document of a reply says.
struct Piece {
    enum class Ending : std::uint8_t { None, Whole, Cut, Filtered, Broken };

    QString reasoning;
    QString text;
    QString call; ///< Of a function's arguments.
    std::optional<int> promptTokens;
    std::optional<int> replyTokens;
    Ending ending = Ending::None;
    bool isLast = false;    ///< Not even the usage follows.
    bool isForeign = false; ///< It is no reply of this protocol.
};

/// All that differs between the protocols of model servers. One serves one model.
class Dialect {
public:
    explicit Dialect(QString model) : m_model(std::move(model)) {}
    virtual ~Dialect() = default;
    Q_DISABLE_COPY_MOVE(Dialect)

    /// The seed is given only where it matters.
    [[nodiscard]] virtual Sending write(const Request& request, std::optional<int> seed) const = 0;
    /// `isWhole`: the document is all of a reply that was not streamed.
    [[nodiscard]] virtual Piece read(const QJsonValue& document, bool isWhole) const = 0;

    /// Runs before each request, and fails if the server cannot be trusted with it.
    virtual QCoro::Task<Result<>> prepare(ServerLink& link, Request request, std::stop_token stop);
    virtual QCoro::Task<Result<QStringList>> listModels(ServerLink& link, std::stop_token stop) = 0;
    /// Improves on an estimate as far as the server can.
    virtual QCoro::Task<PromptSize> measure(ServerLink& link, Request request, std::stop_token stop) = 0;

protected:
    [[nodiscard]] const QString& model() const { return m_model; }

private:
    QString m_model;
};

std::unique_ptr<Dialect> dialectFor(const Server& server, const QString& model);
std::unique_ptr<Dialect> openAiDialect(const Server& server, const QString& model);
std::unique_ptr<Dialect> anthropicDialect(const QString& model);
std::unique_ptr<Dialect> ollamaDialect(const QString& model);

// What the dialects share.

QJsonArray messagesAsJson(const QList<Message>& messages);
/// What a base model is to continue.
QString rawPrompt(const Request& request);
/// The stops that a server will take, or else nothing. We apply them all ourselves anyway.
QJsonValue stopsAsJson(const Sampling& sampling, bool takesBlanks);
QJsonValue numberOrNothing(std::optional<int> number);
std::optional<int> countIn(const QJsonValue& value);
/// One field of each object in a list.
QStringList namesIn(const QJsonValue& list, const QString& field);
/// One field of each part of some content, joined, or the content itself if it is a string.
QString textIn(const QJsonValue& content, const QString& field = "text");

} // namespace pal
