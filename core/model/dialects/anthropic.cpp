#include "core/model/dialects/dialect.h"

#include "core/model/dialects/shaping.h"
#include "core/model/server_link.h"

#include <QUrlQuery>

namespace pal {
namespace {

Piece::Ending endingFor(const QString& stopReason) {
    using enum Piece::Ending;
    const bool isCut =
        stopReason == u"max_tokens" || stopReason == u"model_context_window_exceeded" || stopReason == u"pause_turn";
    return stopReason.isEmpty() ? None : isCut ? Cut : stopReason == u"refusal" ? Filtered : Whole;
}

std::optional<int> promptTokensIn(const QJsonValue& usage) {
    const std::optional<int> fresh = countIn(usage[u"input_tokens"]);
    const int cached = countIn(usage[u"cache_creation_input_tokens"]).value_or(0) +
                       countIn(usage[u"cache_read_input_tokens"]).value_or(0);
    return fresh ? std::optional(*fresh + cached) : std::nullopt;
}

/// Anthropic's Messages.
class AnthropicDialect final : public Dialect {
public:
    using Dialect::Dialect;

    [[nodiscard]] Sending write(const Request& request, std::optional<int> /*seed*/) const override {
        const Sampling& sampling = request.sampling;
        Sending sending{"/messages", promptOf(request)};
        sending.body.insert("max_tokens", sampling.maxTokens);
        sending.body.insert("temperature", std::min(sampling.temperature, 1.0));
        sending.body.insert("stop_sequences", stopsAsJson(sampling, false));
        sending.body.insert("stream", true);
        if (sampling.temperature > 1) {
            sending.notes << QObject::tr("The temperature was lowered to 1, the most that Anthropic takes.");
        }
        if (sampling.raw) {
            sending.notes << QObject::tr("Anthropic has no raw completion, so the text was sent as a chat message.");
        }
        shapeForAnthropic(sampling, sending);
        return sending;
    }

    [[nodiscard]] Piece read(const QJsonValue& document, bool isWhole) const override {
        if (isWhole) {
            return {.reasoning = textIn(document[u"content"].toArray(), "thinking"),
                    .text = textIn(document[u"content"]),
                    .call = inputsIn(document[u"content"]),
                    .promptTokens = promptTokensIn(document[u"usage"]),
                    .replyTokens = countIn(document[u"usage"][u"output_tokens"]),
                    .ending = endingFor(document[u"stop_reason"].toString()),
                    .isForeign = !document[u"content"].isArray()};
        }
        const QString type = document[u"type"].toString();
        const QJsonValue part = document[type == u"content_block_start" ? u"content_block" : u"delta"];
        // The count of the reply's tokens at the start is only a placeholder, so it is not read.
        return {.reasoning = part[u"thinking"].toString(),
                .text = part[u"text"].toString(),
                .call = part[u"partial_json"].toString(),
                .promptTokens = promptTokensIn((type == u"message_start" ? document[u"message"] : document)[u"usage"]),
                .replyTokens = countIn(document[u"usage"][u"output_tokens"]),
                .ending = endingFor(part[u"stop_reason"].toString()),
                .isLast = type == u"message_stop",
                .isForeign = document[u"choices"].isArray()};
    }

    QCoro::Task<Result<QStringList>> listModels(ServerLink& link, std::stop_token stop) override {
        constexpr int mostPages = 20;
        QStringList names;
        for (int pages = 0; pages < mostPages; ++pages) {
            QUrl url = link.server().urlOf("/models");
            QUrlQuery query(url);
            query.addQueryItem("limit", "1000");
            if (!names.isEmpty()) {
                query.addQueryItem("after_id", QString::fromLatin1(QUrl::toPercentEncoding(names.last())));
            }
            url.setQuery(query);
            auto asking = link.ask(url, {}, stop);
            const Result<QJsonObject> page = co_await asking;
            if (!page || !page->contains("data")) {
                co_return Result<QStringList>(
                    failure(page ? link.wrongKindOfServer().message() : page.error().message));
            }
            names << namesIn(page->value("data"), "id");
            if (!page->value("has_more").toBool()) {
                break;
            }
        }
        co_return Result<QStringList>(names);
    }

    QCoro::Task<PromptSize> measure(ServerLink& link, Request request, std::stop_token stop) override {
        auto asking = link.ask(link.server().urlOf("/messages/count_tokens"), promptOf(request), stop);
        const Result<QJsonObject> counted = co_await asking;
        const std::optional<int> tokens = countIn(counted.value_or(QJsonObject()).value("input_tokens"));
        co_return tokens ? PromptSize{*tokens, true} : estimateSize(request);
    }

private:
    [[nodiscard]] QJsonObject promptOf(const Request& request) const {
        QStringList system;
        QList<Message> turns;
        for (const Message& message : request.messages) {
            if (message.text.trimmed().isEmpty()) {
                continue; // It would be refused.
            }
            if (message.role == Role::System) {
                system << message.text;
            } else {
                turns << message;
            }
        }
        if (turns.isEmpty()) {
            turns << Message{Role::User, std::exchange(system, {}).join("\n\n")};
        }
        // So would the start of a reply that ends in white space.
        for (Message& last = turns.last(); last.role == Role::Assistant && last.text.back().isSpace();) {
            last.text.chop(1);
        }
        QJsonObject body{{"model", model()}, {"messages", messagesAsJson(turns)}};
        if (!system.isEmpty()) {
            body.insert("system", system.join("\n\n"));
        }
        return body;
    }
};

} // namespace

std::unique_ptr<Dialect> anthropicDialect(const QString& model) {
    return std::make_unique<AnthropicDialect>(model);
}

} // namespace pal
