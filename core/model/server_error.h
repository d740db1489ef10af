#pragma once

#include <QByteArray>
#include <QString>

class QJsonValue;

namespace pal {

/// What a model server said went wrong, in whichever form it said it.
struct ServerError {
    int status = 0; ///< For an error that came under status 200, the status that it stands for.
    QString message;
    QString kind; ///< Its type and codes, which servers use interchangeably.
    QString parameter;
    bool isWebPage = false;

    /// Status 200 does not mean success, so every document is looked at.
    static bool isIn(const QJsonValue& document);
    static ServerError parse(int status, const QByteArray& body);

    [[nodiscard]] bool isOutOfCredit() const;
    [[nodiscard]] bool refusesKey() const;
    [[nodiscard]] bool isNotFound() const;
    /// The model takes no functions, or the server not this schema.
    [[nodiscard]] bool refusesShape() const;
    [[nodiscard]] bool overflowsContext() const;
    [[nodiscard]] bool asksToSlowDown() const { return status == 429 || status == 529; }
    [[nodiscard]] bool mayPass() const;
};

} // namespace pal
