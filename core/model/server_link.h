#pragma once

#include "core/model/http_call.h"
#include "core/model/keys.h"
#include "core/model/retrying.h"
#include "core/model/server_error.h"
#include "core/model/turnstile.h"

#include <QJsonObject>

namespace pal {

/// The way to one server: its connections, its key, and what its failures mean.
class ServerLink {
public:
    using Call = std::shared_ptr<HttpCall>;

    explicit ServerLink(Server server) : m_server(std::move(server)) {}

    [[nodiscard]] const Server& server() const { return m_server; }

    /// Posts the body, or else gets the address, and waits for the headers. It fails if the key cannot be had.
    QCoro::Task<Result<Call>> send(QUrl url, QJsonObject body, std::chrono::milliseconds silenceLimit,
                                   std::stop_token stop);
    /// One try at a route whose reply is a short JSON object.
    QCoro::Task<Result<QJsonObject>> ask(QUrl url, QJsonObject body, std::stop_token stop);
    static QCoro::Task<ServerError> readError(HttpCall& call);

    /// A shell command that posts the same, naming a variable in place of the key.
    [[nodiscard]] QString asCurl(const QUrl& url, const QJsonObject& body) const;

    [[nodiscard]] Setback setbackFrom(const ServerError& error, const HttpCall& call) const;
    /// For a call that did not complete.
    [[nodiscard]] Setback setbackFrom(const HttpCall& call) const;
    [[nodiscard]] Setback wrongKindOfServer() const;

private:
    QCoro::Task<Result<>> refreshKey(KeySource source, std::stop_token stop);
    [[nodiscard]] QList<std::pair<QByteArray, QByteArray>> headersWith(const QByteArray& key) const;
    [[nodiscard]] QString adviceOn(const ServerError& error) const;
    [[nodiscard]] QString quoted(QString serverText) const;

    Server m_server;
    Connections m_connections;
    QByteArray m_key = m_server.ownKey.value_or(QByteArray());
    KeySource m_keySource;
    Result<> m_lastKeyReading;
    int m_keyReadings = 0;
    Turnstile m_keyReader{1};
    qint64 m_answers = 0;
};

} // namespace pal
