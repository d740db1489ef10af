#pragma once

#include "core/base/paths.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTest>

#include <csignal>

namespace pal::test {

/// A palwb that has been started, and goes on while the test's event loop serves it.
class Palwb {
public:
    explicit Palwb(const QStringList& arguments) { m_process.start(besideProgram("palwb"), arguments); }

    int status() {
        const bool ended = QTest::qWaitFor([&] { return m_process.state() == QProcess::NotRunning; }, 60'000);
        return ended && m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
    }
    QString out() { return status() >= 0 ? m_process.readAllStandardOutput() : ""; }
    QString err() { return status() >= 0 ? m_process.readAllStandardError() : ""; }
    QJsonDocument json() { return QJsonDocument::fromJson(out().toUtf8()); }
    void send(int signal) { kill(static_cast<pid_t>(m_process.processId()), signal); }

private:
    QProcess m_process;
};

} // namespace pal::test
