#pragma once

#include "core/access/access.h"
#include "core/base/result.h"

#include <QJsonArray>

namespace pal {

/// Changes when another file takes the path, which the kernel's leave to read does not follow.
QString inodeOf(const QString& path);
/// Changes with that, and whenever the file is written to.
QString fileStamp(const QString& path);

/// An attached file, as a run records it.
struct UsedFile {
    QString name;
    qint64 bytes = 0;
    QString sha256;

    bool operator==(const UsedFile&) const = default;
};

/// Reads each attached file whole, unless its stamp is one that was read before. Not for the window's thread.
Result<QList<UsedFile>> identifyFiles(const Access& access);
/// Fails, and names the file, unless each of `recorded` is among `attached`.
Result<> checkSameFiles(const QList<UsedFile>& recorded, const QList<UsedFile>& attached);

QJsonArray toJson(const QList<UsedFile>& files);
QList<UsedFile> usedFilesFrom(const QJsonArray& json);

} // namespace pal
