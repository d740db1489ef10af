#pragma once

#include <QList>
#include <QString>

namespace pal {

/// A kind of model server, and all that sets it apart.
struct Provider {
    enum class Api : std::uint8_t { OpenAi, Anthropic, Ollama };

    QString id; ///< What its specs start with.
    QString title;
    Api api = Api::OpenAi;
    QString address;      ///< Empty where each user has their own.
    QString path = "/v1"; ///< For a base URL that has none.
    QString domain;       ///< Of a hosted service, which needs a key.
    QString keyVariable;
    QString addressVariable;
    QByteArray keyHeader;      ///< Empty for a bearer token.
    bool isDesktopApp = false; ///< It is looked for on this computer, and may read a prompt ahead of need.

    /// Otherwise the user may save another address as its usual one.
    [[nodiscard]] bool hasFixedAddress() const { return !domain.isEmpty() && !address.isEmpty(); }
    [[nodiscard]] bool ownsHost(const QString& host) const;
};

const QList<Provider>& providers();
/// Null if there is none.
const Provider* findProvider(const QString& id);

} // namespace pal
