#include "core/model/keys.h"

#include "core/base/paths.h"
#include "core/model/waiter.h"

#include <QDateTime>
#include <QProcess>

#include <algorithm>

namespace pal {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype maxKeyBytes = 16 << 10;

QByteArray keyIn(const QString& variable) {
    return qgetenv(qPrintable(variable)).trimmed();
}

Result<QByteArray> sendable(const QByteArray& key, const QString& holder) {
    if (key.size() > maxKeyBytes ||
        std::ranges::any_of(key, [](unsigned char byte) { return byte < ' ' || byte > '~'; })) {
        return failure(
            QObject::tr("%1 holds a line break or something else that no key has. Copy the key again.").arg(holder));
    }
    return key;
}

/// Through a program of its own: D-Bus would slow the start of every command, and a keyring that hangs can be left.
QCoro::Task<Result<QByteArray>> askKeychain(QString verb, Server server, QByteArray input, std::stop_token stop) {
    constexpr auto timeToUnlock = 2min;
    const QString chosen = qEnvironmentVariable("PALWB_KEYCHAIN");
    QProcess keychain;
    Waiter waiter(stop);
    waiter.wakeOn(&keychain, &QProcess::finished);
    waiter.wakeOn(&keychain, &QProcess::errorOccurred);
    keychain.start(chosen.isEmpty() ? besideProgram("pal-keychain") : chosen, {verb, server.origin()});
    keychain.write(input);
    keychain.closeWriteChannel();
    for (bool woken = true; woken && keychain.state() != QProcess::NotRunning && !stop.stop_requested();) {
        woken = co_await waiter.wait(timeToUnlock);
    }

    QString cause;
    if (keychain.state() != QProcess::NotRunning) {
        keychain.kill();
        keychain.waitForFinished();
        cause = QObject::tr("it did not answer");
    } else if (keychain.error() == QProcess::FailedToStart) {
        cause = keychain.program() + ": " + keychain.errorString();
    } else if (keychain.exitStatus() == QProcess::NormalExit && keychain.exitCode() == 0) {
        co_return Result<QByteArray>(keychain.readAllStandardOutput().trimmed());
    } else {
        const QString lastLine = QString::fromUtf8(keychain.readAllStandardError()).trimmed().section('\n', -1);
        cause = input.isEmpty() ? lastLine : QString(lastLine).replace(QString::fromLatin1(input), "[key]");
    }
    const QString otherWay =
        server.keyVariables.isEmpty() ? QString() : QObject::tr(", or set %1").arg(server.keyVariables.first());
    co_return Result<QByteArray>(
        failure(QObject::tr("The keychain cannot be used (%1). Unlock or start a keyring, such as GNOME Keyring or "
                            "KWallet%2.")
                    .arg(cause.left(300), otherWay)));
}

} // namespace

QString KeySource::description() const {
    return !variable.isEmpty() ? QObject::tr("the key in %1").arg(variable)
           : !stamp.isEmpty()  ? QObject::tr("the key in the keychain")
                               : QObject::tr("no key");
}

KeySource keySourceOf(const Server& server, const ServerSettings& settings) {
    for (const QString& variable : server.keyVariables) {
        const bool isMeantForIt = server.isHosted() && variable == server.provider->keyVariable;
        if (!keyIn(variable).isEmpty() && (isMeantForIt || settings.keyStamp.isEmpty())) {
            return {.variable = variable};
        }
    }
    return {.stamp = settings.keyStamp};
}

KeySource keySourceOf(const Server& server) {
    return keySourceOf(server, settingsOf(server));
}

Result<> checkKey(const Server& server) {
    const KeySource source = keySourceOf(server);
    if (server.isHosted() && !source.exists()) {
        return failure(QObject::tr("%1 needs a key. %2 The model “local” needs no account.")
                           .arg(server.provider->title, keyAdvice(server)));
    }
    return sendable(keyIn(source.variable), source.variable).map([](const QByteArray&) {});
}

QString keyAdvice(const Server& server) {
    const QString save = QObject::tr("Save one in the model settings or with “palwb models key”");
    return server.keyVariables.isEmpty() ? save + '.'
                                         : QObject::tr("%1, or set %2.").arg(save, server.keyVariables.first());
}

QCoro::Task<Result<QByteArray>> readKey(Server server, KeySource source, std::stop_token stop) {
    if (source.stamp.isEmpty()) {
        co_return sendable(keyIn(source.variable), source.variable);
    }
    auto asking = askKeychain("get", server, {}, stop);
    const Result<QByteArray> stored = co_await asking;
    co_return stored.and_then([](const QByteArray& key) { return sendable(key, QObject::tr("The keychain's entry")); });
}

QCoro::Task<Result<>> storeKey(Server server, QString key, std::stop_token stop) {
    const Result<QByteArray> checked = sendable(key.trimmed().toUtf8(), QObject::tr("The text"));
    if (!checked || checked->isEmpty()) {
        co_return Result<>(failure(checked ? QObject::tr("The key is empty.") : checked.error().message));
    }
    auto asking = askKeychain("set", server, *checked, stop);
    const Result<QByteArray> stored = co_await asking;
    co_return stored.and_then([&](const QByteArray&) {
        return setKeyStamp(server, QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs));
    });
}

QCoro::Task<Result<>> forgetKey(Server server, std::stop_token stop) {
    // First, so that a keyring that has gone for good does not keep the server from being used.
    if (const Result<> unlisted = setKeyStamp(server, {}); !unlisted) {
        co_return unlisted;
    }
    auto asking = askKeychain("delete", server, {}, stop);
    const Result<QByteArray> deleted = co_await asking;
    co_return deleted.map([](const QByteArray&) {});
}

} // namespace pal
