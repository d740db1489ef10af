#include "core/store/recording_json.h"

#include "core/store/reply_json.h"

namespace pal {

QJsonObject toJson(const Inputs& inputs) {
    QJsonObject object;
    for (const auto& [name, value] : inputs.asKeyValueRange()) {
        object.insert(name, value);
    }
    return object;
}

Inputs inputsFrom(const QJsonObject& object) {
    Inputs inputs;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        inputs.insert(entry.key(), entry.value().toString());
    }
    return inputs;
}

QJsonArray toJson(const QList<Reply>& replies) {
    QJsonArray array;
    for (const Reply& reply : replies) {
        array.append(replyToJson(reply));
    }
    return array;
}

QList<Reply> repliesFrom(const QJsonArray& array) {
    QList<Reply> replies;
    for (const QJsonValue reply : array) {
        replies.append(replyFromJson(reply.toObject()));
    }
    return replies;
}

} // namespace pal
