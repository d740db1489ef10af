#pragma once

#include <QCoroTask>
#include <QProcess>

#include <functional>
#include <stop_token>

namespace pal {

/// One run of llama.cpp's llama-server, as our child on loopback. It ends with this object, or with our process.
class EngineProcess {
public:
    /// Returns at once. `onChange` is called from the event loop when the model has loaded and when the process ends.
    EngineProcess(const QString& program, const QString& modelFile, std::function<void()> onChange);
    ~EngineProcess();
    Q_DISABLE_COPY_MOVE(EngineProcess)

    [[nodiscard]] bool hasLoaded() const { return m_hasLoaded; }
    [[nodiscard]] bool isAlive() const { return m_process.state() != QProcess::NotRunning; }
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }
    [[nodiscard]] quint16 port() const { return m_port; }
    [[nodiscard]] const QString& key() const { return m_key; }
    /// How it ended, with its last words.
    [[nodiscard]] QString causeOfEnd() const;

private:
    QCoro::Task<> watchLoading(std::stop_token stop);
    void announceChange();

    std::function<void()> m_onChange;
    quint16 m_port;
    QString m_key;
    QProcess m_process;
    QByteArray m_outputEnd;
    bool m_hasLoaded = false;
    bool m_tookTooLong = false;
    std::stop_source m_stop;
};

} // namespace pal
