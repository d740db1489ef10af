#pragma once

#include "core/model/server_model.h"
#include "tests/support/scripted_server.h"

namespace pal::test {

inline const QByteArray secretKey = "sk-very-secret";

/// With a key, and with no waits worth the name.
inline Server hastyServer(const QString& provider, const QString& baseUrl) {
    Server server = serverFor({provider, baseUrl}).value();
    server.ownKey = secretKey;
    server.firstRetryWait = std::chrono::milliseconds(1);
    return server;
}

/// A model, and the scripted server that it is on.
struct Scene {
    explicit Scene(const QList<Response>& script, const QString& provider = "openai")
        : model("scripted", hastyServer(provider, server.origin()), provider + ":scripted") {
        server.respondWith(script);
    }

    [[nodiscard]] QJsonValue lastBody() const { return server.requests().last().json(); }

    ScriptedServer server;
    ServerModel model;
};

} // namespace pal::test
