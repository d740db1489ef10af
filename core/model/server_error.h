#pragma once

#include <QByteArray>
#include <QString>

namespace pal {

/// What a model server said went wrong, in whichever form it said it.
struct ServerError {
    int status = 0; ///< For an error that came under status 200, the status that it stands for.
    QString message;
    QString kind; ///< Its type and code, which servers use interchangeably.
    QString parameter;

    static ServerError parse(int status, const QByteArray& body);

    [[nodiscard]] bool isOutOfCredit() const;
    [[nodiscard]] bool mayPass() const;
    /// What the user can do about it.
    [[nodiscard]] QString advice() const;
};

} // namespace pal
