#include "core/model/model_download.h"

#include "core/base/paths.h"
#include "core/model/hub_client.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocale>
#include <QLockFile>
#include <QStorageInfo>
#include <QThread>

#include <unistd.h>

namespace pal {
namespace {

using namespace std::chrono_literals;
using Progress = std::function<void(qint64 done, qint64 total)>;

Result<> cannotStore(const QString& path, const QString& why) {
    return failure(QObject::tr("Cannot store the model in %1: %2. Make room there, or set PALWB_HOME to another "
                               "folder, and try again.")
                       .arg(QFileInfo(path).path(), why));
}

Result<> checkRoom(const QFile& part, qint64 totalBytes) {
    const qint64 needed = totalBytes - part.size();
    const QStorageInfo disk(QFileInfo(part).path());
    if (disk.bytesTotal() > 0 && disk.bytesAvailable() < needed) {
        return cannotStore(part.fileName(), QObject::tr("it needs %1 more, and %2 is free")
                                                .arg(downloadSize(needed), downloadSize(disk.bytesAvailable())));
    }
    return {};
}

/// Reads the whole file, so it runs on a thread of its own.
QCoro::Task<QByteArray> flushAndHash(QString path, std::stop_token stop) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const std::unique_ptr<QThread> thread(QThread::create([&] {
        QFile file(path);
        file.open(QIODevice::ReadOnly);
        for (QByteArray piece; !stop.stop_requested() && !(piece = file.read(1 << 20)).isEmpty();) {
            hash.addData(piece);
        }
        if (!stop.stop_requested()) {
            fsync(file.handle()); // A power cut must not leave a hollow file under the final name.
        }
    }));
    Waiter waiter({});
    waiter.wakeOn(thread.get(), &QThread::finished);
    thread->start();
    for (bool finished = false; !finished;) {
        finished = co_await waiter.wait(1h);
    }
    thread->wait();
    co_return hash.result().toHex();
}

/// Adds to `part` until it has all its bytes. A broken connection is taken up again as long as each gets further.
QCoro::Task<Result<>> fill(QFile& part, HubClient& hub, qint64 totalBytes, Progress onProgress,
                           std::chrono::milliseconds silenceLimit) {
    while (part.size() < totalBytes) {
        const qint64 sizeBefore = part.size();
        const auto opened = co_await hub.fetchFrom(sizeBefore);
        if (!opened) {
            co_return Result<>(tl::unexpect, opened.error());
        }
        HttpCall& call = **opened;
        if (call.status() != 206) {
            part.resize(0);
        }
        do {
            const QByteArray received = co_await call.read(silenceLimit);
            const QByteArray piece = received.left(totalBytes - part.size());
            if (part.write(piece) != piece.size()) {
                co_return cannotStore(part.fileName(), part.errorString());
            }
            onProgress(part.size(), totalBytes);
        } while (call.isRunning() && part.size() < totalBytes);

        const bool gaveUp = call.state() == HttpCall::State::Silent || call.state() == HttpCall::State::Stopped;
        if (part.size() < totalBytes && (gaveUp || part.size() <= sizeBefore)) {
            co_return Result<>(failure(QObject::tr("%1 Check your connection and try again: the download goes on "
                                                   "from where it stopped.")
                                           .arg(call.problem())));
        }
    }
    co_return Result<>();
}

QCoro::Task<Result<>> fetchAndCheck(HubModel model, Progress onProgress, std::stop_token stop,
                                    std::chrono::milliseconds silenceLimit) {
    HubClient hub(model.repository, model.file, silenceLimit, stop);
    const Result<HubFileFacts> facts = co_await hub.describe();
    if (!facts) {
        co_return Result<>(tl::unexpect, facts.error());
    }
    const QString path = localPath(model);
    QFile part(path + ".part");
    if (!part.open(QIODevice::Append | QIODevice::Unbuffered) || (part.size() > facts->bytes && !part.resize(0))) {
        co_return cannotStore(path, part.errorString());
    }
    if (const Result<> room = checkRoom(part, facts->bytes); !room) {
        co_return room;
    }
    onProgress(part.size(), facts->bytes);
    const Result<> filled = co_await fill(part, hub, facts->bytes, onProgress, silenceLimit);
    if (!filled) {
        co_return filled;
    }

    const QString partPath = part.fileName();
    const QByteArray sha256 = co_await flushAndHash(partPath, stop);
    if (sha256 != facts->sha256) {
        if (!stop.stop_requested()) {
            part.remove();
        }
        co_return Result<>(failure(
            QObject::tr("The download of %1 has the wrong checksum, and was removed. Try again.").arg(model.file)));
    }
    co_return part.rename(path) ? Result<>() : cannotStore(path, part.errorString());
}

} // namespace

const HubModel& defaultLocalModel() {
    static const HubModel model{.title = "Qwen2.5-Coder 1.5B Instruct",
                                .repository = "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF",
                                .file = "qwen2.5-coder-1.5b-instruct-q8_0.gguf",
                                .licence = "Apache-2.0",
                                .bytes = 1'890'000'000};
    return model;
}

QString downloadSize(qint64 bytes) {
    return QLocale().formattedDataSize(bytes, 2, QLocale::DataSizeSIFormat);
}

QString modelsFolder() {
    return homeFolder() + "/models";
}

QString localPath(const HubModel& model) {
    return modelsFolder() + '/' + model.file;
}

std::optional<HubModel> missingDownload(const ModelChoice& choice) {
    if (choice.spec.trimmed() != "local" || QFileInfo::exists(localPath(defaultLocalModel()))) {
        return std::nullopt;
    }
    return defaultLocalModel();
}

QCoro::Task<Result<>> download(HubModel model, Progress onProgress, std::stop_token stop,
                               std::chrono::milliseconds silenceLimit) {
    const QString path = localPath(model);
    QDir().mkpath(QFileInfo(path).path());
    QLockFile lock(path + ".lock");
    lock.setStaleLockTime(0); // A lock is stale only when its process is gone, however long the download takes.
    if (!lock.tryLock()) {
        if (lock.error() != QLockFile::LockFailedError) {
            co_return cannotStore(path, QObject::tr("the folder is full or cannot be written to"));
        }
        co_return Result<>(failure(QObject::tr("Another window or command is downloading %1. Try again when it has "
                                               "finished.")
                                       .arg(model.title)));
    }
    if (QFileInfo::exists(path)) {
        co_return Result<>();
    }
    const Result<> result = co_await fetchAndCheck(model, onProgress, stop, silenceLimit);
    if (!result && stop.stop_requested()) {
        co_return Result<>(failure(QObject::tr("The download was stopped. The next one goes on from here.")));
    }
    co_return result;
}

} // namespace pal
