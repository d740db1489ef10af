#include "core/model/settings_file.h"

#include "core/base/files.h"
#include "core/base/paths.h"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>

namespace pal {

QString settingsPath(const QString& fileName) {
    return homeFolder() + '/' + fileName;
}

Result<QJsonObject> readSettings(const QString& fileName) {
    constexpr qint64 maxBytes = 1 << 20;
    const QString path = settingsPath(fileName);
    if (!QFile::exists(path)) {
        return QJsonObject();
    }
    return readTextFile(path, maxBytes).and_then([&](const QString& text) -> Result<QJsonObject> {
        const QByteArray json = text.toUtf8();
        QJsonParseError parsing;
        const QJsonDocument document = QJsonDocument::fromJson(json, &parsing);
        if (!document.isObject()) {
            const int line = static_cast<int>(json.left(parsing.offset).count('\n')) + 1;
            return failure(
                QObject::tr("%1 is not a JSON object (line %2). Mend or delete it.").arg(path, QString::number(line)),
                line);
        }
        return document.object();
    });
}

Result<> changeSetting(const QString& fileName, const QString& entry,
                       const std::function<QJsonObject(QJsonObject)>& change) {
    constexpr int patienceMs = 1000;
    const QString path = settingsPath(fileName);
    QDir().mkpath(homeFolder());
    QLockFile lock(path + ".lock");
    if (!lock.tryLock(patienceMs) && lock.error() == QLockFile::LockFailedError) {
        return failure(QObject::tr("Another window or command is changing %1. Try again.").arg(path));
    }
    return readSettings(fileName).and_then([&](QJsonObject settings) {
        const QJsonObject changed = change(settings.value(entry).toObject());
        settings.insert(entry, changed.isEmpty() ? QJsonValue(QJsonValue::Undefined) : changed);
        return writeFileAtomically(path, QJsonDocument(settings).toJson());
    });
}

} // namespace pal
