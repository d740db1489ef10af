#include "core/model/server.h"

#include "core/model/base_url.h"
#include "core/model/settings_file.h"

#include <algorithm>

namespace pal {
namespace {

constexpr const char* fileName = "servers.json";

QJsonValue readEntry(const QString& entry) {
    return readSettings(fileName).value_or(QJsonObject()).value(entry);
}

Result<> setField(const QString& entry, const QString& field, const QJsonValue& value, bool isDefault) {
    return changeSetting(fileName, entry, [&](QJsonObject fields) {
        fields.insert(field, isDefault ? QJsonValue(QJsonValue::Undefined) : value);
        return fields;
    });
}

/// `openai:NAME` is how other tools reach any compatible service, whose ways are then known by its host.
const Provider& providerAt(const QString& host, const Provider& named) {
    const auto owner = std::ranges::find_if(
        providers(), [&](const Provider& other) { return other.api == named.api && other.ownsHost(host); });
    return named.id == "openai" && owner != providers().end() ? *owner : named;
}

} // namespace

QUrl Server::urlOf(const QString& route) const {
    QUrl url = root;
    url.setPath(root.path() + route);
    return url.adjusted(QUrl::NormalizePathSegments);
}

QString Server::origin() const {
    return originOf(root);
}

Result<Server> serverFor(const ModelChoice& choice) {
    const QString id = kindOf(choice);
    const Provider* named = findProvider(id);
    if (named == nullptr) {
        QStringList ids;
        std::ranges::transform(providers(), std::back_inserter(ids), &Provider::id);
        return failure(QObject::tr("“%1” is not a provider. Use one of %2.").arg(id, ids.join(", ")));
    }
    if (const auto settings = readSettings(fileName); !settings) {
        return tl::unexpected(settings.error());
    }
    const QString address = choice.baseUrl.trimmed().isEmpty() ? usualAddress(*named) : choice.baseUrl;
    if (address.isEmpty()) {
        return failure(QObject::tr("%1:NAME needs the server's address. Give its base URL.").arg(id));
    }
    return apiRootFor(address, *named).map([&](const QUrl& typed) {
        const Provider& provider = providerAt(typed.host(), *named);
        QStringList variables{provider.keyVariable, named->keyVariable};
        variables.removeDuplicates();
        variables.removeAll(QString());
        return Server{&provider, apiRootFor(address, provider).value_or(typed), variables};
    });
}

QString usualAddress(const Provider& provider) {
    if (provider.hasFixedAddress()) {
        return provider.address;
    }
    const QString fromEnvironment = qEnvironmentVariable(qPrintable(provider.addressVariable)).trimmed();
    return readEntry(provider.id)["address"].toString(fromEnvironment.isEmpty() ? provider.address : fromEnvironment);
}

Result<> setUsualAddress(const Provider& provider, const QString& address) {
    return setField(provider.id, "address", address.trimmed(), address.trimmed().isEmpty());
}

ServerSettings settingsOf(const Server& server) {
    const QJsonValue entry = readEntry(server.origin());
    return {entry["keyStoredAt"].toString(), entry["bypassProxy"].toBool()};
}

Result<> setKeyStamp(const Server& server, const QString& stamp) {
    return setField(server.origin(), "keyStoredAt", stamp, stamp.isEmpty());
}

Result<> setBypassesProxy(const Server& server, bool bypasses) {
    return setField(server.origin(), "bypassProxy", true, !bypasses);
}

Result<QStringList> originsWithKeys() {
    return readSettings(fileName).map([](const QJsonObject& settings) {
        QStringList origins = settings.keys();
        origins.removeIf([&](const QString& origin) { return !settings[origin]["keyStoredAt"].isString(); });
        return origins;
    });
}

} // namespace pal
