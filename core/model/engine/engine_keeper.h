#pragma once

#include "core/model/engine/engine_process.h"

#include <QElapsedTimer>
#include <QJsonObject>
#include <QLocalServer>
#include <QTimer>

#include <chrono>
#include <memory>

namespace pal {

/// Owns the one engine of a data folder, and lends it to one request at a time, from whichever window or command.
/// A client that dies hangs up, which is all that it ever has to do. It quits the application when its work is over.
class EngineKeeper {
public:
    explicit EngineKeeper(std::chrono::milliseconds idleLimit);

    /// False if the data folder has a keeper already.
    bool listen();

private:
    struct Borrower {
        QLocalSocket* socket = nullptr;
        QJsonObject model;
        QElapsedTimer waiting;
        QString toldState;
    };

    void admit(QLocalSocket* socket);
    void hear(QLocalSocket* socket, QJsonObject message);
    void forget(QLocalSocket* socket);
    void advance();
    void buryEngine();
    [[nodiscard]] qsizetype nextBorrower() const;
    [[nodiscard]] QJsonObject description() const;
    void quitIfIdle();
    void quit();

    std::chrono::milliseconds m_idleLimit;
    QLocalServer m_listener;
    QList<QLocalSocket*> m_users; ///< The clients that keep the engine loaded, which one that only asks does not.
    QList<Borrower> m_queue;
    QLocalSocket* m_holder = nullptr;
    QJsonObject m_model;
    std::unique_ptr<EngineProcess> m_engine;
    QElapsedTimer m_serving; ///< Since the present model was first lent.
    QElapsedTimer m_idle;
    bool m_wasUsed = false;
    QTimer m_idleCheck;
};

} // namespace pal
