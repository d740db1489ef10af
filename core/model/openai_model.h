#pragma once

#include "core/model/chat_request.h"
#include "core/model/model.h"
#include "core/model/retrying.h"

#include <QNetworkRequest>

namespace pal {

class ChatReader;

struct ChatServer {
    QUrl url; ///< Of its chat completions.
    QByteArray key;
    std::chrono::milliseconds silenceLimit = std::chrono::minutes(5); ///< Generous: a laptop reads a prompt slowly.
    std::chrono::milliseconds replyLimit = std::chrono::minutes(30);
    std::chrono::milliseconds firstRetryWait{500};
};

/// A model behind OpenAI's chat protocol, on any server that speaks it.
class OpenAiModel final : public Model {
public:
    OpenAiModel(QString name, ChatServer server);

    [[nodiscard]] QString name() const override { return m_name; }
    QCoro::Task<ModelResult> complete(Request request, ReplyListener listener, std::stop_token stop) override;

private:
    QCoro::Task<TryResult> tryOnce(Request request, ReplyListener listener, std::stop_token stop);
    QCoro::Task<> readReply(HttpCall& call, ChatReader& reader, ReplyListener listener, std::stop_token stop);
    [[nodiscard]] QNetworkRequest httpRequest() const;
    [[nodiscard]] Setback setbackFrom(const ServerError& error, const HttpCall& call) const;
    [[nodiscard]] Setback setbackFrom(const ChatReader& reader, const HttpCall& call) const;
    [[nodiscard]] QString quoted(QString serverText) const;

    QString m_name;
    ChatServer m_server;
    ChatRequestWriter m_writer;
};

} // namespace pal
