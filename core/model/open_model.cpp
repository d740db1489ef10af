#include "core/model/open_model.h"

#include "core/model/base_url.h"
#include "core/model/local_model.h"
#include "core/model/model_download.h"
#include "core/model/openai_model.h"
#include "core/model/replay_model.h"

#include <QDir>

namespace pal {
namespace {

using Opened = Result<std::shared_ptr<Model>>;

/// A shell leaves the tilde in `local:~/model.gguf` alone.
QString withHomeExpanded(const QString& path) {
    return path.startsWith("~/") ? QDir::homePath() + path.sliced(1) : path;
}

Opened openLocal(const QString& file) {
    return checkModelFile(file).map([&] { return std::make_shared<LocalModel>(file); });
}

Opened openOpenAi(const QString& name, const QString& baseUrl) {
    const Result<QUrl> url = chatUrlFor(baseUrl.isEmpty() ? "https://api.openai.com/v1" : baseUrl);
    if (!url) {
        return tl::unexpected(url.error());
    }
    const QByteArray key = qgetenv("OPENAI_API_KEY").trimmed();
    if (key.isEmpty() && url->host() == "api.openai.com") {
        return failure(QObject::tr("OpenAI needs a key. Set OPENAI_API_KEY and start again, or give the base URL of "
                                   "another server. The model “local” needs no account."));
    }
    if (std::ranges::any_of(key, [](unsigned char byte) { return byte < ' ' || byte > '~'; })) {
        return failure(QObject::tr("OPENAI_API_KEY holds a line break or another character that no key has. Copy "
                                   "the key again."));
    }
    return std::make_shared<OpenAiModel>(name, ChatServer{*url, key});
}

} // namespace

bool readsWholeFile(const ModelChoice& choice) {
    return choice.spec.trimmed().startsWith("replay:");
}

Opened openModel(const ModelChoice& choice) {
    const QString spec = choice.spec.trimmed();
    const QString baseUrl = choice.baseUrl.trimmed();
    const QString provider = spec.section(':', 0, 0);
    const QString argument = spec.section(':', 1).trimmed();

    if (provider == "openai" && !argument.isEmpty()) {
        return openOpenAi(argument, baseUrl);
    }
    if (!baseUrl.isEmpty() && (provider == "local" || provider == "replay")) {
        return failure(QObject::tr("A base URL is for a model on a server. Name that model too, as openai:NAME."));
    }
    if (provider == "replay" && !argument.isEmpty()) {
        return ReplayModel::fromFile(withHomeExpanded(argument));
    }
    if (provider == "local" && !argument.isEmpty()) {
        return openLocal(withHomeExpanded(argument));
    }
    if (spec == "local") {
        return std::make_shared<LocalModel>(localPath(defaultLocalModel()));
    }
    if (spec == "openai:" || spec == "local:" || spec == "replay:") {
        return failure(provider == "openai"
                           ? QObject::tr("The model has no name. Give the name that its server knows it by.")
                           : QObject::tr("The model's file is not named. Choose one."));
    }
    return failure(
        QObject::tr("“%1” does not name a model. Use local, local:FILE.gguf, openai:NAME or replay:FILE.").arg(spec));
}

} // namespace pal
