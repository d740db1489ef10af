#include "core/model/chat_request.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace pal {

ChatRequestWriter::ChatRequestWriter(QString model, const QUrl& url)
    : m_model(std::move(model)), m_tokenLimitNames{"max_tokens", "max_completion_tokens"} {
    // Other servers may ignore the newer name without a word.
    if (url.host() == "api.openai.com" || url.host().endsWith(".azure.com")) {
        m_tokenLimitNames.swapItemsAt(0, 1);
    }
}

QJsonObject ChatRequestWriter::body(const Request& request) const {
    QJsonArray messages;
    for (const Message& message : request.messages) {
        messages << QJsonObject{{"role", roleName(message.role)}, {"content", message.text}};
    }
    QJsonObject body{{"model", m_model}, {"messages", messages}, {"temperature", request.sampling.temperature}};
    if (!m_leftOut.contains("stream")) {
        body["stream"] = true;
        body["stream_options"] = QJsonObject{{"include_usage", true}};
    }
    body[m_tokenLimitNames[m_leftOut.contains(m_tokenLimitNames[0]) ? 1 : 0]] = request.sampling.maxTokens;

    // Servers take four stops at most, and some no blank one. We apply them all ourselves anyway.
    QStringList stops = request.sampling.stops;
    stops.removeIf([](const QString& stop) { return stop.trimmed().isEmpty(); });
    if (!stops.isEmpty()) {
        body["stop"] = QJsonArray::fromStringList(stops.mid(0, 4));
    }

    for (const QString& parameter : m_leftOut) {
        body.remove(parameter);
    }
    return body;
}

std::optional<QString> refusedParameter(const QJsonObject& body, const ServerError& error) {
    // A value that is merely out of range is the user's to correct, and must not be dropped for good.
    static const QRegularExpression refusal(
        "unsupported|(not|n't) (be )?(support|allow|permit|accept)|unknown|unrecogni[sz]ed|unexpected|deprecated|"
        "extra_forbidden|only the default",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dispensable(
        R"(\b(temperature|stop|stream|stream_options|max_tokens|max_completion_tokens)\b)");
    if ((error.status != 400 && error.status != 422) || !(error.kind + ' ' + error.message).contains(refusal)) {
        return std::nullopt;
    }
    for (const auto& match : dispensable.globalMatch(error.parameter + ' ' + error.message)) {
        if (body.contains(match.captured())) {
            return match.captured();
        }
    }
    return std::nullopt;
}

} // namespace pal
