#include "core/model/local_model.h"

#include "core/model/engine_process.h"
#include "core/model/model_errors.h"

#include <QFileInfo>

namespace pal {

LocalModel::LocalModel(const QString& file) : m_file(QFileInfo(file).absoluteFilePath()) {}

QString LocalModel::name() const {
    const QFileInfo file(m_file);
    return file.suffix().toLower() == "gguf" ? file.completeBaseName() : file.fileName();
}

QCoro::Task<ModelResult> LocalModel::complete(Request request, ReplyListener listener, std::stop_token stop) {
    // An engine from an earlier request may have ended unnoticed, which a fresh one puts right.
    for (bool mayRestart = true; !stop.stop_requested(); mayRestart = false) {
        const auto found = livingEngine();
        if (!found) {
            co_return modelFailure(found.error().message);
        }
        EngineProcess& engine = **found;
        const bool isFresh = !engine.isReady();
        if (isFresh) {
            listener.onStatus(QObject::tr("Loading %1…").arg(name()));
            const Result<> loaded = co_await engine.waitUntilReady(stop);
            if (!loaded) {
                co_return modelFailure(loaded.error().message);
            }
        }
        listener.onStatus(QObject::tr("%1 is reading the prompt…").arg(name()));
        const ModelResult result = co_await engine.client().complete(request, listener, stop);
        if (result || engine.isAlive() || stop.stop_requested()) {
            co_return result;
        }
        if (isFresh || !mayRestart) {
            co_return modelFailure(engine.causeOfEnd());
        }
    }
    co_return modelCancelled();
}

Result<std::shared_ptr<EngineProcess>> LocalModel::livingEngine() {
    if (m_engine && m_engine->isAlive()) {
        return m_engine;
    }
    return checkModelFile(m_file)
        .and_then([this] { return EngineProcess::start(m_file); })
        .map([this](const auto& engine) { return m_engine = engine; });
}

Result<> checkModelFile(const QString& path) {
    if (!QFileInfo(path).isFile()) {
        return failure(QObject::tr("There is no model file at %1. Download the model first, or name a file that you "
                                   "have with local:FILE.gguf.")
                           .arg(path));
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(QObject::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    }
    if (file.read(4) != "GGUF") {
        return failure(QObject::tr("%1 is not a GGUF model. Download the model in GGUF form, or convert it with "
                                   "llama.cpp.")
                           .arg(path));
    }
    return {};
}

} // namespace pal
