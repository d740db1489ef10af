#pragma once

#include "core/model/open_model.h"
#include "core/model/providers.h"

#include <QUrl>

#include <chrono>

namespace pal {

/// Where a model's requests go.
struct Server {
    const Provider* provider = nullptr;
    QUrl root;
    QStringList keyVariables;         ///< The user's choice allows these to be sent here. The first that is set counts.
    std::optional<QByteArray> ownKey; ///< In place of any that the user has, as for the local engine.
    std::chrono::milliseconds silenceLimit = std::chrono::minutes(5); ///< Generous: a laptop reads a prompt slowly.
    std::chrono::milliseconds replyLimit = std::chrono::minutes(30);
    std::chrono::milliseconds firstRetryWait{500};

    /// A route may climb out of the root, as in "/../tokenize".
    [[nodiscard]] QUrl urlOf(const QString& route) const;
    [[nodiscard]] QString origin() const;
    /// Whether this is the provider's own service, and not a stand-in for it.
    [[nodiscard]] bool isHosted() const { return provider->ownsHost(root.host()); }
};

/// The server of `PROVIDER:NAME`, or of `PROVIDER` alone.
Result<Server> serverFor(const ModelChoice& choice);

/// Where a provider is when no base URL is given: the saved address, that in the environment, or its default.
QString usualAddress(const Provider& provider);
/// An empty address goes back to the default.
Result<> setUsualAddress(const Provider& provider, const QString& address);

/// What is remembered about one address. It holds no secret.
struct ServerSettings {
    QString keyStamp; ///< Empty unless the keychain has a key for this address. It changes with the key.
    bool bypassesProxy = false;
};

ServerSettings settingsOf(const Server& server);
Result<> setKeyStamp(const Server& server, const QString& stamp);
Result<> setBypassesProxy(const Server& server, bool bypasses);
/// The addresses for which the keychain has a key. It fails if the settings cannot be read.
Result<QStringList> originsWithKeys();

} // namespace pal
