#include "core/model/dialects/dialect.h"

#include "core/model/dialects/shaping.h"
#include "core/model/reply_shape.h"
#include "core/model/server_link.h"

#include <QVersionNumber>

#include <bit>

namespace pal {
namespace {

/// Room for the prompt and the reply. Words take about a token for four letters, and all else up to one for each byte.
int contextFor(const Request& request) {
    constexpr qint64 least = 4096;
    constexpr qint64 most = 1 << 24;
    constexpr int lettersPerToken = 3;
    constexpr int tokensPerMessage = 16;
    qint64 tokens = request.sampling.maxTokens + (request.sampling.shape ? request.sampling.shape->schema.size() : 0);
    for (const Message& message : request.messages) {
        const QByteArray bytes = message.text.toUtf8();
        const auto letters = std::ranges::count_if(bytes, [](char byte) {
            return byte == ' ' || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
        });
        tokens += letters / lettersPerToken + bytes.size() - letters + tokensPerMessage;
    }
    return static_cast<int>(std::bit_ceil(static_cast<quint64>(std::clamp(tokens, least, most))));
}

/// Ollama's own routes. Those that it has in OpenAI's form drop the oldest messages of a long prompt, which are our
/// examples, and say nothing.
class OllamaDialect final : public Dialect {
public:
    using Dialect::Dialect;

    [[nodiscard]] Sending write(const Request& request, std::optional<int> seed) const override {
        const Sampling& sampling = request.sampling;
        QJsonObject options{{"temperature", sampling.temperature},
                            {"num_predict", sampling.maxTokens},
                            {"num_ctx", std::max(m_context, contextFor(request))}};
        options.insert("stop", stopsAsJson(sampling, sampling.raw));
        options.insert("seed", numberOrNothing(seed));
        QJsonObject body{
            {"model", model()}, {"options", options}, {"stream", true}, {"truncate", false}, {"shift", false}};
        if (sampling.raw) {
            body.insert("prompt", rawPrompt(request));
            body.insert("raw", true);
        } else {
            body.insert("messages", messagesAsJson(request.messages));
        }
        Sending sending{sampling.raw ? "/generate" : "/chat", body};
        shapeForOllama(sampling, sending);
        return sending;
    }

    [[nodiscard]] Piece read(const QJsonValue& document, bool /*isWhole*/) const override {
        using enum Piece::Ending;
        const QJsonValue message = document[u"message"];
        const bool isDone = document[u"done"].toBool();
        return {.reasoning = message[u"thinking"].toString(document[u"thinking"].toString()),
                .text = message[u"content"].toString(document[u"response"].toString()),
                .call = argumentsIn(message[u"tool_calls"]),
                .promptTokens = countIn(document[u"prompt_eval_count"]),
                .replyTokens = countIn(document[u"eval_count"]),
                .ending = !isDone                                ? None
                          : document[u"done_reason"] == "length" ? Cut
                                                                 : Whole,
                .isLast = isDone,
                .isForeign = !document[u"done"].isBool()};
    }

    QCoro::Task<Result<>> prepare(ServerLink& link, Request request, std::stop_token stop) override {
        // Ollama loads the model again for each new size, so the size only grows.
        m_context = std::max(m_context, contextFor(request));
        if (m_isRecent) {
            co_return Result<>();
        }
        auto asking = link.ask(link.server().urlOf("/version"), {}, stop);
        const Result<QJsonObject> answer = co_await asking;
        const QString name = answer.value_or(QJsonObject()).value("version").toString();
        const QVersionNumber version = QVersionNumber::fromString(name);
        const QVersionNumber firstToHeedTruncate(0, 12, 6);
        // A build from source calls itself 0.0.0. If there is no answer, the request itself will show what is wrong.
        if (!version.normalized().isNull() && version < firstToHeedTruncate) {
            co_return Result<>(failure(QObject::tr("Ollama %1 drops the examples of a long prompt without saying so. "
                                                   "Update it to %2 or later.")
                                           .arg(version.toString(), firstToHeedTruncate.toString())));
        }
        m_isRecent = answer.has_value();
        co_return Result<>();
    }

    QCoro::Task<Result<QStringList>> listModels(ServerLink& link, std::stop_token stop) override {
        auto asking = link.ask(link.server().urlOf("/tags"), {}, stop);
        const Result<QJsonObject> list = co_await asking;
        co_return list.and_then([&](const QJsonObject& tags) -> Result<QStringList> {
            if (!tags.contains("models")) {
                return failure(link.wrongKindOfServer().message());
            }
            return namesIn(tags["models"], "name");
        });
    }

    QCoro::Task<PromptSize> measure(ServerLink& link, Request request, std::stop_token stop) override {
        if (!m_longestContext) {
            auto asking = link.ask(link.server().urlOf("/show"), {{"model", model()}}, stop);
            const Result<QJsonObject> shown = co_await asking;
            const QJsonValue facts = shown.value_or(QJsonObject()).value("model_info");
            m_longestContext = countIn(facts[facts["general.architecture"].toString() + ".context_length"]);
        }
        co_return PromptSize{.tokens = estimateSize(request).tokens, .context = m_longestContext};
    }

private:
    int m_context = 0;
    std::optional<int> m_longestContext;
    bool m_isRecent = false;
};

} // namespace

std::unique_ptr<Dialect> ollamaDialect(const QString& model) {
    return std::make_unique<OllamaDialect>(model);
}

} // namespace pal
