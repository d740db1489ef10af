#include "core/model/local_model.h"

#include "core/model/model_errors.h"
#include "core/model/server_model.h"

#include <QFileInfo>

namespace pal {

LocalModel::LocalModel(const QString& file, QString spec)
    : m_file(QFileInfo(file).absoluteFilePath()), m_spec(std::move(spec)) {}

QString LocalModel::name() const {
    const QFileInfo file(m_file);
    return file.suffix().toLower() == "gguf" ? file.completeBaseName() : file.fileName();
}

QCoro::Task<ModelResult> LocalModel::complete(Request request, ReplyListener listener, std::stop_token stop) {
    const Turnstile::Pass pass = co_await m_turnstile.enter(stop);
    if (const Result<> usable = checkModelFile(m_file); !usable) {
        co_return modelFailure(usable.error().message, ModelError::Kind::Halting);
    }
    for (bool mayRestart = true;; mayRestart = false) {
        EngineLoan loan;
        const QString shownName = name();
        const auto engine = co_await loan.begin(m_file, shownName, listener, stop);
        if (!engine) {
            co_return ModelResult(tl::unexpect, engine.error());
        }
        if (std::exchange(m_presentAt, engine->ownKey) != engine->ownKey) {
            m_presence = stayWithEngine();
        }
        // There is no use in trying an engine again that has gone.
        std::stop_source asking;
        const auto stopAsking = [asking]() mutable { asking.request_stop(); };
        const std::stop_callback onStop(stop, stopAsking);
        loan.watch(stopAsking);

        listener.onStatus(QObject::tr("%1 is reading the prompt…").arg(shownName));
        const std::shared_ptr<Model> client = clientFor(*engine);
        const std::stop_token untilLost = asking.get_token();
        const ModelResult result = co_await client->complete(request, listener, untilLost);
        const std::optional<ModelError> loss = loan.loss();
        if (result || !loss || stop.stop_requested()) {
            co_return result;
        }
        if (!mayRestart || loss->kind == ModelError::Kind::Halting) {
            co_return ModelResult(tl::unexpect, *loss);
        }
    }
}

std::shared_ptr<Model> LocalModel::clientFor(const Server& engine) {
    if (std::exchange(m_engineKey, engine.ownKey) != engine.ownKey) {
        m_client = std::make_shared<ServerModel>("local", engine, m_spec);
    }
    return m_client;
}

QString LocalModel::identity() const {
    return QStringList{"local", m_file, stampOf(m_file)}.join(' ');
}

QString LocalModel::asCurl(const Request& request) const {
    // Our own engine's port and key are private, and last only for minutes.
    const Provider* llamaCpp = findProvider("llamacpp");
    return QObject::tr("# First start llama-server with the model %1\n").arg(m_file.simplified()) +
           ServerModel("local", {llamaCpp, llamaCpp->address}).asCurl(request);
}

QCoro::Task<PromptSize> LocalModel::measure(Request request, std::stop_token stop) {
    const std::optional<EngineStatus> engine = co_await engineStatus(stop);
    PromptSize size = estimateSize(request);
    if (engine && engine->isReady && engine->file == m_file) {
        const std::shared_ptr<Model> client = clientFor(engine->server);
        size = co_await client->measure(request, stop);
    }
    size.context = size.context.value_or(engineContextTokens);
    co_return size;
}

QCoro::Task<> LocalModel::warm(Request request, std::stop_token stop) {
    // It would only push aside the prompts of the requests that are waiting.
    if (m_turnstile.hasRoom()) {
        auto reading = complete(readingOnly(request), {}, stop);
        co_await reading;
    }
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
