#pragma once

#include "core/model/server.h"

namespace pal {

/// Where a server's key is. Finding that out never wakes the keychain.
struct KeySource {
    QString variable; ///< Set if it is in the environment.
    QString stamp;    ///< Set if it is in the keychain.

    [[nodiscard]] bool exists() const { return !variable.isEmpty() || !stamp.isEmpty(); }
    /// Such as "the key in OPENAI_API_KEY".
    [[nodiscard]] QString description() const;
    bool operator==(const KeySource&) const = default;
};

/// A key in the keychain belongs to one scheme, host and port. It goes before a variable, except at the provider's own
/// service, which is what the variable is meant for.
KeySource keySourceOf(const Server& server, const ServerSettings& settings);
KeySource keySourceOf(const Server& server);
/// Fails if a hosted service has no key, or the one in the environment could not be sent.
Result<> checkKey(const Server& server);
/// A sentence on where to put a key for this server.
QString keyAdvice(const Server& server);

/// Empty if there is none.
QCoro::Task<Result<QByteArray>> readKey(Server server, KeySource source, std::stop_token stop);
QCoro::Task<Result<>> storeKey(Server server, QString key, std::stop_token stop = {});
QCoro::Task<Result<>> forgetKey(Server server, std::stop_token stop = {});

} // namespace pal
