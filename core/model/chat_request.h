#pragma once

#include "core/model/model.h"
#include "core/model/server_error.h"

#include <QJsonObject>
#include <QSet>
#include <QUrl>

namespace pal {

/// Writes the bodies of chat requests for one model on one server, without the parameters that it has refused.
class ChatRequestWriter {
public:
    ChatRequestWriter(QString model, const QUrl& url);

    [[nodiscard]] QJsonObject body(const Request& request) const;
    void leaveOut(const QString& parameter) { m_leftOut << parameter; }

private:
    QString m_model;
    QStringList m_tokenLimitNames; ///< The likelier one first.
    QSet<QString> m_leftOut;
};

/// The parameter in `body` that the server does not support, if that is its complaint and we can do without it.
std::optional<QString> refusedParameter(const QJsonObject& body, const ServerError& error);

} // namespace pal
