#include "core/model/local_files.h"

#include "core/model/engine/engine_client.h"

#include <QDir>
#include <QLockFile>
#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

QList<HubModel> offeredModels() {
    HubModel smaller = defaultLocalModel();
    smaller.title += ", 4-bit";
    smaller.file = "qwen2.5-coder-1.5b-instruct-q4_k_m.gguf";
    smaller.bytes = 1'120'000'000;
    return {defaultLocalModel(),
            smaller,
            {.title = "Granite 4.1 3B, 4-bit",
             .repository = "ibm-granite/granite-4.1-3b-GGUF",
             .file = "granite-4.1-3b-Q4_K_M.gguf",
             .licence = "Apache-2.0",
             .bytes = 2'100'000'000}};
}

LocalFile lookedUp(const HubModel& model) {
    using enum LocalFile::State;
    const QFileInfo whole(localPath(model));
    const QFileInfo part(localPath(model) + ".part");
    return {model,
            whole.exists()  ? Whole
            : part.exists() ? Partial
                            : Absent,
            whole.exists() ? whole.size() : part.size()};
}

} // namespace

ModelChoice LocalFile::choice() const {
    return {model.file == defaultLocalModel().file ? "local" : "local:" + model.file};
}

QString LocalFile::stateText() const {
    return state == State::Whole     ? QObject::tr("downloaded, %1").arg(downloadSize(bytesOnDisk))
           : state == State::Partial ? QObject::tr("partly downloaded, %1").arg(downloadSize(bytesOnDisk))
                                     : QObject::tr("%1 to download").arg(downloadSize(model.bytes));
}

QList<LocalFile> localFiles() {
    static const QRegularExpression partSuffix(R"(\.part$)");
    QList<HubModel> models = offeredModels();
    for (QString name : QDir(modelsFolder()).entryList({"*.gguf", "*.gguf.part"}, QDir::Files, QDir::Name)) {
        if (std::ranges::count(models, name.remove(partSuffix), &HubModel::file) == 0) {
            models.append({.title = QFileInfo(name).completeBaseName(), .file = name});
        }
    }
    QList<LocalFile> files;
    std::ranges::transform(models, std::back_inserter(files), lookedUp);
    return files;
}

Result<HubModel> hubModelNamed(const QString& name) {
    static const QRegularExpression onHub(R"(\A(\w[\w.-]*/\w[\w.-]*)/((\w[\w.-]*)\.gguf)\z)");
    for (const HubModel& model : offeredModels()) {
        if (name == model.file || name == lookedUp(model).choice().spec) {
            return model;
        }
    }
    const auto match = onHub.match(name.trimmed());
    if (!match.hasMatch()) {
        return failure(QObject::tr("“%1” is not one of the offered models. Name any other on huggingface.co as "
                                   "OWNER/REPOSITORY/FILE.gguf.")
                           .arg(name));
    }
    // Repositories reuse file names, and the one that is here may be another model.
    if (QFileInfo::exists(localPath({.file = match.captured(2)}))) {
        return failure(
            QObject::tr("A model named %1 is here already. Delete it first, if you want this one in its place.")
                .arg(match.captured(2)));
    }
    return HubModel{.title = match.captured(3), .repository = match.captured(1), .file = match.captured(2)};
}

QCoro::Task<Result<>> deleteLocalFile(QString fileName) {
    const QList<LocalFile> files = localFiles();
    const auto found = std::ranges::find_if(files, [&](const LocalFile& file) {
        return file.state != LocalFile::State::Absent &&
               (file.model.file == fileName || file.choice().spec == fileName);
    });
    if (found == files.end()) {
        co_return Result<>(failure(QObject::tr("There is no model “%1” in %2.").arg(fileName, modelsFolder())));
    }
    const QString path = localPath(found->model);
    QLockFile downloading(path + ".lock");
    downloading.setStaleLockTime(0);
    if (!downloading.tryLock() && downloading.error() == QLockFile::LockFailedError) {
        co_return Result<>(failure(QObject::tr("%1 is being downloaded. Stop that first.").arg(found->model.file)));
    }
    // The space is not free while the engine has the file open.
    const std::optional<EngineStatus> engine = co_await engineStatus();
    if (engine && QFileInfo(engine->file) == QFileInfo(path)) {
        co_await stopEngine();
    }
    const QStringList both{path, path + ".part"};
    for (const QString& doomed : both) {
        if (QFile file(doomed); file.exists() && !file.remove()) {
            co_return Result<>(failure(QObject::tr("Cannot delete %1: %2.").arg(doomed, file.errorString())));
        }
    }
    co_return Result<>();
}

} // namespace pal
