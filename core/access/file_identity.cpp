#include "core/access/file_identity.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QHash>
#include <QJsonObject>

#include <sys/stat.h>

#include <algorithm>
#include <mutex>

namespace pal {
namespace {

/// All zeros if there is no such file.
struct stat statusOf(const QString& path) {
    struct stat status{};
    stat(QFile::encodeName(path).constData(), &status);
    return status;
}

Result<UsedFile> identify(const QString& name, const QString& path) {
    static std::mutex mutex;
    static QHash<QString, QString> hashes;
    const std::scoped_lock lock(mutex);
    const QString stamp = fileStamp(path);
    QFile file(path);
    if (!hashes.contains(stamp)) {
        QCryptographicHash hash(QCryptographicHash::Sha256);
        if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly) || !hash.addData(&file)) {
            return failure(QObject::tr("Cannot read %1, which is attached as “%2”.").arg(path, name));
        }
        hashes.insert(stamp, hash.result().toHex());
    }
    return UsedFile{name, file.size(), hashes[stamp]};
}

} // namespace

QString inodeOf(const QString& path) {
    const struct stat status = statusOf(path);
    return QString::number(status.st_dev) + ':' + QString::number(status.st_ino);
}

QString fileStamp(const QString& path) {
    const struct stat status = statusOf(path);
    return QString("%1 %2 %3.%4")
        .arg(inodeOf(path))
        .arg(status.st_size)
        .arg(status.st_ctim.tv_sec)
        .arg(status.st_ctim.tv_nsec);
}

Result<QList<UsedFile>> identifyFiles(const Access& access) {
    QList<UsedFile> files;
    for (const auto& [name, path] : access.files.asKeyValueRange()) {
        const Result<UsedFile> file = identify(name, path);
        if (!file) {
            return tl::unexpected(file.error());
        }
        files << *file;
    }
    return files;
}

Result<> checkSameFiles(const QList<UsedFile>& recorded, const QList<UsedFile>& attached) {
    for (const UsedFile& file : recorded) {
        if (std::ranges::find(attached, file.name, &UsedFile::name) == attached.end()) {
            return failure(QObject::tr("This run used the file “%1”. Attach it again, with --attach or in Files and "
                                       "Grants, to go on.")
                               .arg(file.name));
        }
        if (!attached.contains(file)) {
            return failure(QObject::tr("“%1” has changed since this run began, so the run cannot go on. Attach the "
                                       "file as it was, or start a new run.")
                               .arg(file.name));
        }
    }
    return {};
}

QJsonArray toJson(const QList<UsedFile>& files) {
    QJsonArray json;
    for (const auto& [name, bytes, sha256] : files) {
        json << QJsonObject{{"name", name}, {"bytes", bytes}, {"sha256", sha256}};
    }
    return json;
}

QList<UsedFile> usedFilesFrom(const QJsonArray& json) {
    QList<UsedFile> files;
    for (const QJsonValue file : json) {
        files << UsedFile{file["name"].toString(), file["bytes"].toInteger(), file["sha256"].toString()};
    }
    return files;
}

} // namespace pal
