#include "core/model/dialects/dialect.h"

#include "core/model/dialects/shaping.h"
#include "core/model/server_link.h"

#include <QRegularExpression>

namespace pal {
namespace {

Piece::Ending endingFor(const QString& finishReason) {
    using enum Piece::Ending;
    return finishReason.isEmpty()                                 ? None
           : finishReason == u"length"                            ? Cut
           : finishReason == u"content_filter"                    ? Filtered
           : finishReason == u"error" || finishReason == u"abort" ? Broken
                                                                  : Whole;
}

/// OpenAI's chat and completion routes, on any server that has them.
class OpenAiDialect final : public Dialect {
public:
    OpenAiDialect(const Server& server, const QString& model)
        : Dialect(model), m_provider(server.provider->id),
          // Other servers may ignore the newer name without a word.
          m_wantsNewLimitName(m_provider == "azure" || (m_provider == "openai" && server.isHosted())) {}

    [[nodiscard]] Sending write(const Request& request, std::optional<int> seed) const override {
        const Sampling& sampling = request.sampling;
        QJsonObject body = promptOf(request);
        body.insert("temperature", sampling.temperature);
        body.insert(m_wantsNewLimitName && !sampling.raw ? "max_completion_tokens" : "max_tokens", sampling.maxTokens);
        body.insert("stop", stopsAsJson(sampling, sampling.raw));
        body.insert("seed", numberOrNothing(m_provider == "gemini" ? std::nullopt : seed));
        body.insert("stream", true);
        body.insert("stream_options", QJsonObject{{"include_usage", true}});
        if (m_provider == "llamacpp") {
            body.insert("timings_per_token", true); // So that a reply that we cut short has its counts too.
        }
        Sending sending{sampling.raw ? "/completions" : "/chat/completions", body};
        shapeForOpenAi(sampling, sending);
        return sending;
    }

    [[nodiscard]] Piece read(const QJsonValue& document, bool isWhole) const override {
        const QJsonValue choice = document[u"choices"][0];
        const QJsonValue message = choice[isWhole ? u"message" : u"delta"];
        const QJsonValue usage = document[u"usage"];
        Piece piece{.reasoning = message[u"reasoning_content"].toString(message[u"reasoning"].toString()),
                    .text = choice[u"text"].toString(textIn(message[u"content"]) + message[u"refusal"].toString()),
                    .call = argumentsIn(message[u"tool_calls"]),
                    .promptTokens = countIn(usage[u"prompt_tokens"]),
                    .replyTokens = countIn(usage[u"completion_tokens"]),
                    .ending = endingFor(choice[u"finish_reason"].toString(isWhole ? "stop" : "")),
                    .isForeign = isWhole && !message.isObject() && !choice[u"text"].isString()};
        if (const QJsonValue timings = document[u"timings"]; timings.isObject() && !piece.promptTokens) {
            piece.promptTokens = countIn(timings[u"prompt_n"]).value_or(0) + countIn(timings[u"cache_n"]).value_or(0);
            piece.replyTokens = countIn(timings[u"predicted_n"]);
        }
        return piece;
    }

    QCoro::Task<Result<QStringList>> listModels(ServerLink& link, std::stop_token stop) override {
        static const QRegularExpression geminiPrefix("^models/");
        auto asking = link.ask(link.server().urlOf("/models"), {}, stop);
        const Result<QJsonObject> list = co_await asking;
        co_return list.and_then([&](const QJsonObject& page) -> Result<QStringList> {
            if (!page.contains("data")) {
                return failure(link.wrongKindOfServer().message());
            }
            QStringList names = namesIn(page["data"], "id");
            return m_provider == "gemini" ? names.replaceInStrings(geminiPrefix, {}) : names;
        });
    }

    QCoro::Task<PromptSize> measure(ServerLink& link, Request request, std::stop_token stop) override {
        // Others have no route for counting, and are not sent a prompt that the user has not run.
        std::optional<PromptSize> counted;
        if (m_provider == "llamacpp") {
            counted = co_await countAtLlamaCpp(link, request, stop);
        } else if (m_provider == "vllm") {
            counted = co_await countAtVllm(link, request, stop);
        }
        co_return counted.value_or(estimateSize(request));
    }

private:
    [[nodiscard]] QJsonObject promptOf(const Request& request) const {
        return request.sampling.raw ? QJsonObject{{"model", model()}, {"prompt", rawPrompt(request)}}
                                    : QJsonObject{{"model", model()}, {"messages", messagesAsJson(request.messages)}};
    }

    static QCoro::Task<QJsonValue> askBesideApi(ServerLink& link, const char* route, QJsonObject body,
                                                std::stop_token stop) {
        auto asking = link.ask(link.server().urlOf(QString("/../") + route), body, stop);
        const Result<QJsonObject> answer = co_await asking;
        co_return QJsonValue(answer.value_or(QJsonObject()));
    }

    QCoro::Task<std::optional<PromptSize>> countAtLlamaCpp(ServerLink& link, Request request, std::stop_token stop) {
        QJsonObject body = promptOf(request);
        QJsonValue formatted = body;
        if (!request.sampling.raw) {
            formatted = co_await askBesideApi(link, "apply-template", body, stop);
        }
        const QJsonValue prompt = std::as_const(formatted)["prompt"];
        if (!prompt.isString()) {
            co_return std::nullopt;
        }
        body = {{"model", model()}, {"content", prompt}, {"add_special", true}, {"parse_special", true}};
        const QJsonValue counted = co_await askBesideApi(link, "tokenize", body, stop);
        body = {};
        const QJsonValue properties = co_await askBesideApi(link, "props", body, stop);
        if (!counted["tokens"].isArray()) {
            co_return std::nullopt;
        }
        const int context = properties["default_generation_settings"]["n_ctx"].toInt();
        co_return PromptSize{static_cast<int>(counted["tokens"].toArray().size()), true,
                             context > 0 ? std::optional(context) : std::nullopt};
    }

    QCoro::Task<std::optional<PromptSize>> countAtVllm(ServerLink& link, Request request, std::stop_token stop) {
        const QJsonObject body = promptOf(request);
        const QJsonValue counted = co_await askBesideApi(link, "tokenize", body, stop);
        const std::optional<int> tokens = countIn(counted["count"]);
        co_return tokens ? std::optional(PromptSize{*tokens, true, countIn(counted["max_model_len"])}) : std::nullopt;
    }

    QString m_provider;
    bool m_wantsNewLimitName;
};

} // namespace

std::unique_ptr<Dialect> openAiDialect(const Server& server, const QString& model) {
    return std::make_unique<OpenAiDialect>(server, model);
}

} // namespace pal
