#include "core/model/open_model.h"

#include "core/model/keys.h"
#include "core/model/local_model.h"
#include "core/model/model_download.h"
#include "core/model/replay_model.h"
#include "core/model/server_model.h"

#include <QDir>

namespace pal {
namespace {

using Opened = Result<std::shared_ptr<Model>>;

/// A shell leaves the tilde in `local:~/model.gguf` alone.
QString withHomeExpanded(const QString& path) {
    return path.startsWith("~/") ? QDir::homePath() + path.sliced(1) : path;
}

/// A model that was downloaded may go by its file's name alone.
QString modelFileFor(const QString& argument) {
    const QString path = withHomeExpanded(argument);
    const QString downloaded = modelsFolder() + '/' + path;
    return !QFile::exists(path) && QFile::exists(downloaded) ? downloaded : path;
}

Opened openOnServer(const ModelChoice& choice) {
    if (argumentOf(choice).isEmpty()) {
        return failure(QObject::tr("The model has no name. Give the name that its server knows it by."));
    }
    return serverFor(choice).and_then([&](const Server& server) {
        return checkKey(server).map([&]() -> std::shared_ptr<Model> {
            return std::make_shared<ServerModel>(argumentOf(choice), server, choice.spec);
        });
    });
}

} // namespace

QString kindOf(const ModelChoice& choice) {
    return choice.spec.section(':', 0, 0).trimmed();
}

QString argumentOf(const ModelChoice& choice) {
    return choice.spec.section(':', 1).trimmed();
}

bool readsWholeFile(const ModelChoice& choice) {
    return kindOf(choice) == "replay";
}

Opened openModel(const ModelChoice& choice) {
    const QString kind = kindOf(choice);
    if (findProvider(kind) != nullptr) {
        return openOnServer(choice);
    }
    if (kind != "local" && kind != "replay") {
        QStringList forms{"local", "local:FILE.gguf"};
        for (const Provider& provider : providers()) {
            forms << provider.id + ":NAME";
        }
        return failure(QObject::tr("“%1” does not name a model. Use %2 or replay:FILE.")
                           .arg(choice.spec.trimmed(), forms.join(", ")));
    }
    if (!choice.baseUrl.trimmed().isEmpty()) {
        return failure(QObject::tr("A base URL is for a model on a server. Name that model too, as openai:NAME."));
    }
    if (choice.spec.trimmed() == "local") {
        return std::make_shared<LocalModel>(localPath(defaultLocalModel()), choice.spec);
    }
    if (argumentOf(choice).isEmpty()) {
        return failure(QObject::tr("The model's file is not named. Choose one."));
    }
    if (kind == "replay") {
        return ReplayModel::fromFile(withHomeExpanded(argumentOf(choice)));
    }
    const QString file = modelFileFor(argumentOf(choice));
    return checkModelFile(file).map([&] { return std::make_shared<LocalModel>(file, choice.spec); });
}

} // namespace pal
