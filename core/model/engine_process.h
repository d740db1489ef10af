#pragma once

#include "core/base/result.h"
#include "core/model/openai_model.h"

#include <QProcess>

#include <memory>

namespace pal {

/// One run of llama.cpp's llama-server, as our child on loopback. It ends with this object, or with our process.
class EngineProcess {
public:
    /// Returns at once; the model loads meanwhile.
    static Result<std::shared_ptr<EngineProcess>> start(const QString& modelFile);

    EngineProcess(const QString& program, const QString& modelFile, quint16 port);
    ~EngineProcess();
    Q_DISABLE_COPY_MOVE(EngineProcess)

    /// Waits until the model is loaded. It also returns, without an error, when a stop is requested.
    QCoro::Task<Result<>> waitUntilReady(std::stop_token stop);

    [[nodiscard]] bool isReady() const { return m_isLoaded && isAlive(); }
    [[nodiscard]] bool isAlive() const { return m_process->state() != QProcess::NotRunning; }
    [[nodiscard]] Model& client() { return m_client; }
    /// How it ended, with its last words.
    [[nodiscard]] QString causeOfEnd() const;

private:
    ChatServer m_server;
    OpenAiModel m_client;
    std::unique_ptr<QProcess> m_process = std::make_unique<QProcess>();
    QByteArray m_outputEnd;
    bool m_isLoaded = false;
};

/// The llama-server on PATH, or else the one that came with the workbench. Empty if there is none.
QString findEngine();

} // namespace pal
