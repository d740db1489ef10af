#include "core/model/engine/engine_socket.h"

#include "core/base/paths.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonDocument>
#include <QLocalSocket>
#include <QRegularExpression>

#include <sys/socket.h>
#include <unistd.h>

namespace pal {

QString engineSocketName() {
    const QByteArray home = QFileInfo(homeFolder()).canonicalFilePath().toUtf8();
    const QByteArray digest = QCryptographicHash::hash(home, QCryptographicHash::Sha256).toHex();
    return QString("pal-engine-%1-%2").arg(geteuid()).arg(QString::fromLatin1(digest));
}

bool isOwnUser(const QLocalSocket& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(static_cast<int>(socket.socketDescriptor()), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}

void sendMessage(QLocalSocket& socket, const QJsonObject& message) {
    if (socket.state() == QLocalSocket::ConnectedState) {
        socket.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
    }
}

std::optional<QJsonObject> takeMessage(QLocalSocket& socket) {
    return socket.canReadLine() ? std::optional(QJsonDocument::fromJson(socket.readLine()).object()) : std::nullopt;
}

QProcessEnvironment engineEnvironment() {
    static const QRegularExpression withheld("^LLAMA_|_KEY$|_TOKEN$|SECRET|PASSWORD");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QStringList names = environment.keys().filter(withheld); const QString& name : names) {
        environment.remove(name);
    }
    return environment;
}

} // namespace pal
