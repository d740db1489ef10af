#include "core/model/dialects/dialect.h"

namespace pal {

QCoro::Task<Result<>> Dialect::prepare(ServerLink& /*link*/, Request /*request*/, std::stop_token /*stop*/) {
    co_return Result<>();
}

std::unique_ptr<Dialect> dialectFor(const Server& server, const QString& model) {
    switch (server.provider->api) {
    case Provider::Api::Anthropic:
        return anthropicDialect(model);
    case Provider::Api::Ollama:
        return ollamaDialect(model);
    default:
        return openAiDialect(server, model);
    }
}

QJsonArray messagesAsJson(const QList<Message>& messages) {
    QJsonArray json;
    for (const Message& message : messages) {
        json << QJsonObject{{"role", roleName(message.role)}, {"content", message.text}};
    }
    return json;
}

QString rawPrompt(const Request& request) {
    QStringList texts;
    for (const Message& message : request.messages) {
        texts << message.text;
    }
    return texts.join("\n\n");
}

QJsonValue stopsAsJson(const Sampling& sampling, bool takesBlanks) {
    constexpr qsizetype mostStops = 4;
    QStringList stops = sampling.stops;
    stops.removeIf([&](const QString& stop) { return (takesBlanks ? stop : stop.trimmed()).isEmpty(); });
    return stops.isEmpty() ? QJsonValue(QJsonValue::Undefined) : QJsonArray::fromStringList(stops.mid(0, mostStops));
}

QJsonValue numberOrNothing(std::optional<int> number) {
    return number ? QJsonValue(*number) : QJsonValue(QJsonValue::Undefined);
}

std::optional<int> countIn(const QJsonValue& value) {
    constexpr int beyondBelief = 1 << 28; // So that sums of counts cannot overflow.
    const int count = value.toInt(-1);
    return count >= 0 && count < beyondBelief ? std::optional(count) : std::nullopt;
}

QStringList namesIn(const QJsonValue& list, const QString& field) {
    QStringList names;
    for (const QJsonArray entries = list.toArray(); const QJsonValue entry : entries) {
        names << entry[field].toString();
    }
    names.removeAll(QString());
    return names;
}

QString textIn(const QJsonValue& content, const QString& field) {
    return content.isArray() ? namesIn(content, field).join(QString()) : content.toString();
}

} // namespace pal
