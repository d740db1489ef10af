#pragma once

#include "core/model/dialects/dialect.h"
#include "core/model/server_error.h"

namespace pal {

/// What one model on one server has refused, so that later requests do without it.
class Refusals {
public:
    /// The request without all that was refused, and a note on each difference that bears on the reply.
    [[nodiscard]] Sending write(const Dialect& dialect, Request request, std::optional<int> seed) const;

    /// Remembers and names the part of `body` that the error is about, if we can do without it.
    std::optional<QString> learnFrom(const ServerError& error, const QJsonObject& body);
    /// For a server that applies stops to reasoning too: from now on only we apply them.
    void keepStops() { m_keepsStops = true; }

private:
    QStringList m_refused;
    bool m_keepsStops = false;
};

} // namespace pal
