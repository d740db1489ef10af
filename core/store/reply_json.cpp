#include "core/store/reply_json.h"

#include <QJsonArray>

namespace pal {

QJsonObject replyToJson(const Reply& reply) {
    QJsonObject json{{"text", reply.text}};
    if (reply.truncated) {
        json["truncated"] = true;
    }
    if (reply.cached) {
        json["cached"] = true;
    }
    if (const auto& usage = reply.usage) {
        json["tokens"] = QJsonArray{usage->promptTokens, usage->replyTokens};
        if (usage->dollars) {
            json["dollars"] = *usage->dollars;
        }
    }
    if (!reply.notes.isEmpty()) {
        json["notes"] = QJsonArray::fromStringList(reply.notes);
    }
    if (!reply.failure.isEmpty()) {
        json["failure"] = reply.failure;
    }
    return json;
}

Reply replyFromJson(const QJsonObject& json) {
    Reply reply{.text = json["text"].toString(),
                .truncated = json["truncated"].toBool(),
                .cached = json["cached"].toBool(),
                .notes = json["notes"].toVariant().toStringList(),
                .failure = json["failure"].toString()};
    if (const QJsonValue tokens = json["tokens"]; tokens.isArray()) {
        reply.usage = Usage{tokens[0].toInt(), tokens[1].toInt()};
        if (json["dollars"].isDouble()) {
            reply.usage->dollars = json["dollars"].toDouble();
        }
    }
    return reply;
}

} // namespace pal
