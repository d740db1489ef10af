#pragma once

#include "core/base/result.h"
#include "core/model/server.h"

#include <QJsonObject>

#include <memory>

class QLocalSocket;

namespace pal {

constexpr int engineContextTokens = 8192; ///< The engine lowers this to the model's own.

/// The llama-server on PATH, or else the one that came with the workbench. Empty if there is none.
QString findEngine();

struct EngineStatus {
    QString file; ///< Empty if it holds no model.
    bool isReady = false;
    qint64 keeperProcess = 0;
    qint64 engineProcess = 0;
    Server server;
};

/// Nothing if this data folder has no engine running. Asking neither starts it nor keeps it loaded.
QCoro::Task<std::optional<EngineStatus>> engineStatus(std::stop_token stop = {});
/// Ends the engine and the requests that use it, and returns once it has gone. False if none was running.
QCoro::Task<Result<bool>> stopEngine();

/// The engine stays loaded for as long as this lives.
using EnginePresence = std::shared_ptr<QLocalSocket>;
EnginePresence stayWithEngine();

/// The sole use of the engine, with a certain model in it, until this is destroyed.
class EngineLoan {
public:
    EngineLoan();
    ~EngineLoan();
    Q_DISABLE_COPY_MOVE(EngineLoan)

    /// Starts the engine if need be, and waits for its turn and for the model to load.
    QCoro::Task<tl::expected<Server, ModelError>> begin(QString file, QString name, ReplyListener listener,
                                                        std::stop_token stop);
    /// Calls `onLoss` when the engine ends or is stopped.
    void watch(std::function<void()> onLoss);
    /// Why the engine was lost, if it was. A failure of the kind Halting means that the user stopped it.
    std::optional<ModelError> loss();

private:
    std::unique_ptr<QLocalSocket> m_socket;
};

/// Changes when the file is replaced.
QString stampOf(const QString& file);

} // namespace pal
